from companion.clients.screen.draw.painted import Backdrop


def brightest_difference(one, other):
    return max(abs(a - b) for a, b in zip(one[::7], other[::7], strict=True))


def test_a_backdrop_looks_like_its_widget_follows_it_and_gives_it_back(ui):
    ui.start("gobomb", 4)
    table, dial = ui.screen.board.ids.column, ui.screen.board.dial
    for timer in (3, 2):
        before = ui.pixels()
        backdrop = Backdrop(table)
        assert brightest_difference(ui.pixels(), before) < 8
        dial.timer = timer
        changed = ui.pixels()
        assert brightest_difference(changed, before) > 100
        backdrop.dim(0.5)
        assert brightest_difference(ui.pixels(), changed) > 100
        backdrop.close()
        assert brightest_difference(ui.pixels(), changed) < 8
