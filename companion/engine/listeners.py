"""Who hears of changes, and how one listener's fault is kept from the others."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from companion.core.language import speaking
from companion.engine.view.model import View, Viewer

News = TypeVar("News")
ErrorHandler = Callable[[Exception], None]


class Subscription(NamedTuple):
    listener: Callable[[View], object]
    viewer: Viewer


def tell(listeners: Iterable[Callable[[News], object]], news: News, on_error: ErrorHandler) -> None:
    for listener in tuple(listeners):
        try:
            listener(news)
        except Exception as error:
            on_error(error)


def publish(
    subscriptions: Iterable[Subscription],
    view_for: Callable[[Viewer], View],
    language: str,
    on_error: ErrorHandler,
) -> None:
    """Gives each subscriber its view. Those who are the same viewer share one."""
    views: dict[Viewer, View] = {}

    def deliver(subscription: Subscription) -> None:
        listener, viewer = subscription
        with speaking(viewer.language or language):
            if viewer not in views:
                views[viewer] = view_for(viewer)
            listener(views[viewer])

    for subscription in tuple(subscriptions):
        tell([deliver], subscription, on_error)
