"""Why a contest says no."""

from bot.games.refusals import Refusal
from bot.locales import N_


class ContestGone(Refusal):
    sentence = N_("That contest has closed. Start another with /challenge or /race.")


class AlreadyBegun(Refusal):
    sentence = N_("That contest has already begun.")


class StillSealed(Refusal):
    sentence = N_("That deal stays sealed until its duel, race or tournament has ended.")


class TimeUp(Refusal):
    sentence = N_("Your time is up, so that was not played.")


class TooManyOpen(Refusal):
    limit: int
    sentence = N_(
        "You have {limit} duels and races open, the limit. Finish or leave one of them first."
    )


class OwnOpponent(Refusal):
    sentence = N_("A duel takes two: choose another member.")


class RefusesInvitations(Refusal):
    sentence = N_("That member has turned invitations off.")


class AlreadyInvited(Refusal):
    sentence = N_("An invitation between you two is already waiting for its answer.")


class AskedLately(Refusal):
    sentence = N_("You invited that member a short while ago. Give it a few minutes.")


class NotInvited(Refusal):
    sentence = N_("Only the member who was invited can answer. /challenge starts your own duel.")


class NotEntered(Refusal):
    sentence = N_("You are not one of this contest's players.")


class NeverOpened(Refusal):
    sentence = N_("You did not open your board in this race, so you have no game to show.")


class AlreadyJoined(Refusal):
    sentence = N_("You have already joined this race.")


class LobbyFull(Refusal):
    limit: int
    sentence = N_("This race has {limit} players, the limit.")


class OnlyTheHost(Refusal):
    sentence = N_("Only its host can start this race.")


class NobodyToRace(Refusal):
    sentence = N_("A race takes at least two. Wait for someone to join.")


class NotAnOrganiser(Refusal):
    sentence = N_("To organise a tournament, you need **Manage Events** or **Manage Server**.")


class StillDealing(Refusal):
    sentence = N_("I am still choosing the deals. Please try again in a moment.")


class TournamentOver(Refusal):
    sentence = N_("That tournament is over.")


class Withdrawn(Refusal):
    sentence = N_("You deleted your data during this tournament, so you can't enter it again.")


class RatingsRebuilding(Refusal):
    sentence = N_("The ratings are still being recalculated. Please try again in a minute.")
