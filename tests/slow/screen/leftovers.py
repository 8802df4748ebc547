"""Counts what the app has not let go of."""

import gc

from kivy.uix.widget import Widget


def living_widgets():
    # Freeing a widget takes its rules out of Kivy's tables, which may free others.
    while gc.collect():
        pass
    return [thing for thing in gc.get_objects() if issubclass(type(thing), Widget)]
