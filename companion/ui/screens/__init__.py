"""The screens that all games share. `app.go("log")` opens `log.LogScreen`, laid out by `kv/log.kv`."""
