from companion.ui.screen import Screen


class HomeScreen(Screen):
    pass
