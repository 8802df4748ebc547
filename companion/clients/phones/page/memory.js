// What this browser remembers, and whose key this tab has. With no storage, it lasts until the page closes.

const kept = new Map();

export function recall(name, storage = "localStorage") {
  try {
    return window[storage].getItem(name) ?? "";
  } catch {
    return kept.get(storage + name) ?? "";
  }
}

export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(name, value);
  } catch {
    kept.set(storage + name, value);
  }
}

export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A tab keeps its own key. A new one starts with that of whoever last had a seat in this browser. */
export function tabKey() {
  return useKey(recall("key", "sessionStorage") || recall("key") || newSecret());
}

export function useKey(key) {
  remember("key", key, "sessionStorage");
  return key;
}

/** Keeps a key that has a seat, so that this player can come back to it in any tab. */
export function keepKey(key, player) {
  remember("key", key);
  remember(`key of ${player.name}`, key);
}

export function keyOf(player) {
  return recall(`key of ${player.name}`);
}
