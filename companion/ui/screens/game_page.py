"""What the pages behind the table's menu share."""

from companion.ui.screens.screen import Page
from companion.view.snapshot import Cause, Snapshot


class GamePage(Page):
    """A page about the game on the table. It goes home when there is none."""

    def enter(self) -> None:
        if self.app.now is None:
            self.after(0, lambda: self.app.restart_at("home"))
        else:
            self.show(self.app.now)

    def show(self, now: Snapshot) -> None:
        """Called on entering, and at every change to the game."""

    def table_changed(self, now: Snapshot | None) -> None:
        if now is None or now.cause is Cause.OPENED:
            self.app.restart()
        else:
            self.show(now)
