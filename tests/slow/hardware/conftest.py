from tests.hardware.conftest import hidapi, listener, new_box, opened, pico, pins, usb  # noqa: F401
