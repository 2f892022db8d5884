"""Actions as the page is offered them.

Discord lets a member press only the buttons that they were sent, and features rely on that. A
signature makes it true of the page too, in any process and after any restart.
"""

import hmac
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b

from bot.games.actions import Action, Button, Cancel
from bot.web.text import Json


@dataclass(frozen=True, slots=True)
class Offers:
    key: bytes
    needs_discord: Callable[[Action], bool]

    def _signature(self, action_id: str, value: str) -> str:
        signed = f"{action_id}\n{value}".encode()
        return blake2b(signed, key=self.key, digest_size=12).hexdigest()

    def buttons(self, buttons: Iterable[Button | None]) -> list[Json]:
        """Those that work without Discord."""
        return [
            {**one._asdict(), "action": self.signed(one.action)}
            for one in buttons
            if one and not self.needs_discord(one.action)
        ]

    def signed(self, action: Action) -> str:
        action_id = action.id
        if isinstance(action, Cancel):  # which the page does by itself
            return action_id
        return f"{action_id} {self._signature(action_id, '')}"

    def option(self, menu: Action, value: str) -> str:
        return f"{value} {self._signature(menu.id, value)}"

    def taken(self, action_id: str, value: str | None) -> tuple[Action, str]:
        """The action and the option picked. Raises ValueError unless they were on offer."""
        if value:
            value, _, signature = value.rpartition(" ")
        else:
            action_id, _, signature = action_id.rpartition(" ")
        expected = self._signature(action_id, value or "")
        if not hmac.compare_digest(signature.encode(), expected.encode()):
            raise ValueError(action_id)
        return Action.parse(action_id), value or ""
