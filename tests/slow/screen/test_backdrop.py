from companion.clients.screen.draw.painted import Backdrop


def brightest_difference(one, other):
    return max(abs(a - b) for a, b in zip(one[::7], other[::7], strict=True))


def test_a_backdrop_looks_like_its_widget_follows_it_and_gives_it_back(ui):
    ui.go("settings")
    for title in ("One title", "Another"):
        before = ui.pixels()
        backdrop = Backdrop(ui.screen)
        assert brightest_difference(ui.pixels(), before) < 8
        ui.screen.title = title
        changed = ui.pixels()
        assert brightest_difference(changed, before) > 100
        backdrop.dim(0.5)
        assert brightest_difference(ui.pixels(), changed) > 100
        backdrop.close()
        assert brightest_difference(ui.pixels(), changed) < 8
