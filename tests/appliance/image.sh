#!/bin/bash
# Makes the virtual Pi's disks. Needs root and the package mirrors.
#   image.sh base DISK ARCHITECTURE CODENAME   a system like Raspberry Pi OS Lite, with DISK.kernel and DISK.initrd
#   image.sh install DISK CHECKOUT [OPTION…]   runs that checkout's installer on it
#   image.sh run DISK SCRIPT                   runs that on it, as root
#   image.sh offer DISK OTHER_DISK             copies in the checkout and the build of the other's version, unused
#   image.sh rig DISK                          adds the test's own files, from guest/
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin

# In a mount namespace of its own, so that no mount outlives the run.
[[ -n ${IN_NAMESPACE:-} ]] || IN_NAMESPACE=1 exec unshare --mount "$0" "$@"

HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/deploy/roots.sh
source "$HERE/../deploy/roots.sh"
# shellcheck source=deploy/lib/release.sh
source "$HERE/../../deploy/lib/release.sh"

LITE=(systemd-sysv systemd-timesyncd login kmod e2fsprogs initramfs-tools zstd network-manager wpasupplicant
    wireless-regdb iproute2 iw busybox procps)
ACTION=$1 DISK=$2
shift 2
TOP=$DISK.mounted

# in_root COMMAND…: an arm64 program runs through qemu-user, which only this user namespace is told about.
in_root() {
    local namespaces=(unshare --mount --pid --fork --kill-child)
    # shellcheck disable=SC2016 # the inner shell's arguments
    local enter='mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"'
    if [[ -e $TOP/lib/ld-linux-aarch64.so.1 && $(uname -m) != aarch64 ]]; then
        namespaces=(python3 "$HERE/as_every_user.py" "${namespaces[@]}")
        enter="mount -t binfmt_misc none /proc/sys/fs/binfmt_misc &&
            cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register && $enter"
    fi
    "${namespaces[@]}" sh -c "$enter" "$TOP" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 \
        DEBIAN_FRONTEND=noninteractive container=lxc http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" \
        "${HUB_SETTINGS[@]}" "$@"
}
mapfile -t HUB_SETTINGS < <(env | grep '^HF_')

# Debian's stable kernels have no gpio-sim. That of trixie-backports has, and boots either release.
add_kernel() {
    local architecture=$1 state=$TOP/tmp/kernel version package
    mkdir -p "$state/lists/partial"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie-backports main" >"$state/sources.list"
    local apt=(-qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "Dir::State=$state"
        -o Dir::State::status=/dev/null -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
        -o Dir::Etc::SourceParts=- -o APT::Sandbox::User=root)
    apt-get "${apt[@]}" update
    version=$(apt-cache "${apt[@]}" show "linux-image-$architecture" | sed -n 's/^Depends:.*linux-image-\([^ ]*\).*/\1/p')
    (cd "$state" && apt-get "${apt[@]}" download linux-{base,binary,modules}-"$version")
    for package in "$state"/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$TOP"
    done
    rm -rf "$state"
    in_root depmod "$version"
    [[ -e $TOP/boot/config-$version ]] || cp "$TOP/usr/lib/modules/$version/config" "$TOP/boot/config-$version"
    echo MODULES=list >"$TOP/etc/initramfs-tools/conf.d/small"
    printf '%s\n' virtio_pci virtio_blk ext4 >"$TOP/etc/initramfs-tools/modules"
    in_root mkinitramfs -o /boot/initrd "$version"
    mv "$TOP/boot/initrd" "$DISK.initrd"
    cp "$(find "$TOP/boot" "$TOP/usr/lib/modules/$version" -maxdepth 1 -name 'vmlinuz*' | sed -n 1p)" "$DISK.kernel"
}

base() {
    local architecture=$1 codename=$2 packages
    debootstrap --foreign --arch="$architecture" --variant=minbase --include=ca-certificates "$codename" "$TOP" "$(debian_mirror)"
    in_root /debootstrap/debootstrap --second-stage
    share_network_settings "$TOP" in_root
    # The installer's own packages too, only to spare each new commit their download.
    read -ra packages <<<"$(system_packages "$codename")"
    [[ $codename == bookworm ]] || packages+=(gcc libc6-dev python3-dev swig)
    in_root apt-get -qq update
    in_root apt-get -qq install --no-install-recommends "${LITE[@]}" "${packages[@]}"
    in_root apt-get clean
    add_kernel "$architecture"
    in_root useradd --create-home owner
    echo raspberrypi >"$TOP/etc/hostname"
    echo "/dev/vda / ext4 defaults,noatime 0 1" >"$TOP/etc/fstab"
    mkdir -p "$TOP/boot/firmware"
    echo "console=tty1 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait" >"$TOP/boot/firmware/cmdline.txt"
}

install() {
    rm -rf "$TOP/home/owner/boomtable"
    cp -R "$1" "$TOP/home/owner/boomtable"
    in_root SUDO_USER=owner /home/owner/boomtable/deploy/install.sh "${@:2}"
}

offer() {
    local other=$1.mounted
    mkdir -p "$other"
    mount -o loop,ro "$1" "$other"
    rm -rf "$TOP/home/owner/boomtable"
    cp -a "$other/home/owner/boomtable" "$TOP/home/owner"
    cp -a "$other"/opt/boomtable/releases/* "$TOP/opt/built"
    umount "$other"
    rmdir "$other"
    in_root bash -ec 'source /home/owner/boomtable/deploy/install.sh; install_packages'
}

rig() {
    cp -R "$HERE/guest/." "$TOP"
    # Flags go in as the manual says, with a drop-in. A variable spares each check a slow daemon-reload.
    # shellcheck disable=SC2016 # systemd's own variable
    printf '[Service]\nEnvironmentFile=-/run/rig-flags\nEnvironment=FLAGS=\nExecStart=\n%s $FLAGS\n' \
        "$(grep ^ExecStart= "$TOP/etc/systemd/system/boomtable.service")" \
        >"$TOP/etc/systemd/system/boomtable.service.d/flags.conf"
    in_root systemctl --quiet enable rig.service rig-pins.service
    python3 "$HERE/television.py" >"$TOP/usr/lib/firmware/television.edid"
    in_root usermod --append --groups audio,dialout,video owner # as Raspberry Pi OS does for its first user
    # An emulated processor would need an hour for Piper's phrases, and many minutes for espeak-ng's.
    # The one check that wants Piper puts its voices back.
    if [[ -d $TOP/var/lib/boomtable/voices ]]; then
        mv "$TOP/var/lib/boomtable/voices" "$TOP/var/lib/rig-voices"
        in_root runuser -u boomtable -- /opt/boomtable/current/bin/python /usr/local/lib/rig/phrases.py
    fi
    cp "$TOP/boot/firmware/cmdline.txt" "$DISK.cmdline"
}

if [[ $ACTION == base ]]; then
    rm -f "$DISK"
    truncate --size 5G "$DISK"
    mkfs.ext4 -q "$DISK"
fi
mkdir -p "$TOP"
mount -o loop,discard "$DISK" "$TOP"
trap 'umount "$TOP" && rmdir "$TOP"' EXIT
case $ACTION in
    base) base "$@" ;;
    install) install "$@" ;;
    run) in_root bash -ec "$1" ;;
    offer) offer "$@" ;;
    rig) rig ;;
esac
