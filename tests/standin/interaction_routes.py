"""The routes that take an interaction's token: its first response, and what follows."""

from discord import InteractionType

from tests.standin import components, payloads, writing
from tests.standin.errors import Refusal, Refused, require_valid
from tests.standin.model import LOADING, Answer
from tests.standin.routes import Route

_MESSAGES = {Answer.MESSAGE, Answer.DEFERRED_MESSAGE}
_UPDATES = {Answer.UPDATE, Answer.DEFERRED_UPDATE}
_DEFERRALS = {Answer.DEFERRED_MESSAGE, Answer.DEFERRED_UPDATE}
_ALLOWED_ANSWERS = {
    InteractionType.application_command: {*_MESSAGES, Answer.MODAL},
    InteractionType.component: {*_MESSAGES, *_UPDATES, Answer.MODAL},
    InteractionType.modal_submit: {*_MESSAGES, *_UPDATES},
    InteractionType.autocomplete: {Answer.AUTOCOMPLETE},
}


def callback(world, request):
    interaction = request.interaction
    if interaction is None:
        raise Refused(Refusal.TOO_LATE)
    if interaction.answer:
        raise Refused(Refusal.ANSWERED_TWICE)
    waited = world.clock() - interaction.sent_at
    waited += request.upload_bytes / world.limits.upload_bytes_per_second
    if waited > interaction.answer_within:
        raise Refused(Refusal.TOO_LATE, f"answered after {waited:.1f} s")
    body = request.body
    require_valid(
        body["type"] in _ALLOWED_ANSWERS[interaction.type],
        f"type {body['type']} cannot answer a {interaction.type.name}",
    )
    answer = Answer(body["type"])
    _apply(world, interaction, answer, body.get("data") or {}, request.uploads)
    interaction.answer, interaction.answer_seconds = answer, waited
    interaction.answered_event.set()
    if answer not in _DEFERRALS:
        _mark_replied(world, interaction)
    if request.query.get("with_response", "").lower() in ("1", "true"):
        return _callback_response(world, interaction)
    return None


def _apply(world, interaction, answer, data, uploads):
    if answer in _MESSAGES:
        interaction.original = writing.create_message(
            world,
            _channel(world, interaction),
            data,
            uploads,
            interaction=interaction,
            loading=answer is Answer.DEFERRED_MESSAGE,
        )
    elif answer in _UPDATES:
        require_valid(interaction.source, "this interaction has no message to update")
        if answer is Answer.UPDATE:
            writing.edit_message(world, _existing(world, interaction.source), data, uploads)
        interaction.original = interaction.source
    elif answer is Answer.MODAL:
        components.check_controls(data["components"])
        components.number(data["components"])
        interaction.modal = data
    else:
        interaction.choices = data["choices"]


def _callback_response(world, interaction):
    summary = {"id": str(interaction.id), "type": interaction.type.value}
    resource = {"type": interaction.answer}
    if message := interaction.original:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = bool(message.flags & LOADING)
        summary["response_message_ephemeral"] = message.private_to is not None
        if interaction.answer not in _DEFERRALS:
            resource["message"] = payloads.message(message, world.users)
    return {"interaction": summary, "resource": resource}


def create_followup(world, request):
    interaction = _token_holder(world, request)
    channel = _channel(world, interaction)
    original = interaction.original
    if original and original.flags & LOADING and not original.deleted:
        # The first follow-up replaces "thinking…", and is as private as the deferral was.
        message = writing.edit_message(world, original, request.body, request.uploads)
    else:
        limit = world.limits.user_install_followups
        if not channel.has_app and len(interaction.followups) >= limit:
            raise Refused(Refusal.TOO_MANY_FOLLOWUPS)
        message = writing.create_message(
            world, channel, request.body, request.uploads, interaction=interaction
        )
        interaction.followups.append(message)
    _mark_replied(world, interaction)
    return payloads.message(message, world.users)


def get_message(world, request):
    return payloads.message(_message(world, request), world.users)


def edit_message(world, request):
    message = writing.edit_message(world, _message(world, request), request.body, request.uploads)
    _mark_replied(world, request.interaction)
    return payloads.message(message, world.users)


def delete_message(world, request):
    writing.delete_message(world, _message(world, request))
    _mark_replied(world, request.interaction)


def _mark_replied(world, interaction):
    if interaction.reply_seconds is None:
        interaction.reply_seconds = world.clock() - interaction.sent_at
        interaction.replied_event.set()


def _token_holder(world, request):
    interaction = request.interaction
    if interaction is None or interaction.answer is None:
        raise Refused(Refusal.UNKNOWN_WEBHOOK)
    age = world.clock() - interaction.sent_at
    if interaction.token_expired or age > world.limits.token_seconds:
        raise Refused(Refusal.TOKEN_EXPIRED)
    return interaction


def _channel(world, interaction):
    if interaction.channel.id not in world.channels:
        raise Refused(Refusal.UNKNOWN_CHANNEL)
    return interaction.channel


def _message(world, request):
    interaction = _token_holder(world, request)
    if "message_id" not in request.params:
        return _existing(world, interaction.original)
    own = {m.id: m for m in (interaction.original, *interaction.followups) if m}
    return _existing(world, own.get(int(request.params["message_id"])))


def _existing(world, message):
    if message is None or message.deleted or message.channel.id not in world.channels:
        raise Refused(Refusal.UNKNOWN_MESSAGE)
    return message


HANDLERS = {
    Route.CALLBACK: callback,
    Route.CREATE_FOLLOWUP: create_followup,
    Route.GET_ORIGINAL: get_message,
    Route.GET_FOLLOWUP: get_message,
    Route.EDIT_ORIGINAL: edit_message,
    Route.EDIT_FOLLOWUP: edit_message,
    Route.DELETE_ORIGINAL: delete_message,
    Route.DELETE_FOLLOWUP: delete_message,
}
