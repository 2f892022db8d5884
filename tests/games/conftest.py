"""The same services and players as the features' tests have."""

from tests.features.conftest import (
    adelie,
    clock,
    gentoo,
    macaroni,
    second_process,
    services,
    starts_migrated,
)

__all__ = ["adelie", "clock", "gentoo", "macaroni", "second_process", "services", "starts_migrated"]
