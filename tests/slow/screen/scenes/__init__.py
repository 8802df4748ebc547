"""Every screen at its fullest. A scene is a generator that drives the app and yields a name at each stop."""
