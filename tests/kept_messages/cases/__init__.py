"""Every kind of kept message: how it comes to be owed, and what is right afterwards."""

from tests.kept_messages.cases import boards, contests, daily, posts
from tests.kept_messages.cases.common import CASES_OF

# The daily's turn the clock back, so they come before any that has a clock running.
CASES = [one for module in (daily, boards, contests, posts) for one in CASES_OF[module.__name__]]
