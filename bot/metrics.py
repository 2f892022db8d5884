"""What an operator can measure."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.reply_seconds = Histogram(
            "penguin_reply_seconds",
            "From a command, tap or typed move to its answer",
            buckets=_SECONDS,
            registry=registry,
        )
        self.loop_lag_seconds = Histogram(
            "penguin_event_loop_lag_seconds",
            "How late a timer fires",
            buckets=_SECONDS,
            registry=registry,
        )
        self.search_seconds = Histogram(
            "penguin_search_seconds", "One search", buckets=_SECONDS, registry=registry
        )
        self.search_queue = Gauge(
            "penguin_search_queue", "Searches waiting for a worker", registry=registry
        )
        self.servers = Gauge(
            "penguin_servers", "Servers on this process's shards", registry=registry
        )
        self.active_players = Gauge(
            "penguin_active_players", "Players of the last 24 hours", registry=registry
        )
        self.games = Gauge("penguin_games", "Stored games, by state", ["state"], registry=registry)
        self.daily_posts = Counter(
            "penguin_daily_posts", "Daily posts, by outcome", ["outcome"], registry=registry
        )
        self.errors = Counter("penguin_errors", "Failures, by kind", ["kind"], registry=registry)
