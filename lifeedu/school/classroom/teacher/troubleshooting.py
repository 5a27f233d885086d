"""What usually stops pupils from joining: a few words for the teacher, and a note for their technician."""

from urllib.parse import urlsplit

from lifeedu import __version__
from lifeedu.school.classroom.protocol.messages import SOCKET
from lifeedu.school.classroom.teacher.interfaces import THIS_COMPUTER, own_addresses


def usual_causes(is_on_a_server: bool) -> dict[str, str]:
    """Give each cause, with what it means."""
    if is_on_a_server:
        return {
            "A firewall or a web filter": "may block this address for pupils.",
            "The Wi-Fi": "that pupils use may not reach the server. Mobile data may not, either.",
            "The address": "may be mistyped, or may work only for staff.",
        }
    return {
        "A firewall": "on this computer may block lifeedu. If it asks, allow it.",
        "The Wi-Fi": "may keep devices apart, or pupils may be on another network.",
        "The address": "may be mistyped, or may belong to the wrong network.",
    }


def technicians_note(address: str, is_on_a_server: bool) -> str:
    """Write the note. It holds neither the class's code nor the teacher's key."""
    parts = urlsplit(address)
    port = parts.port or (443 if parts.scheme == "https" else 80)
    if is_on_a_server:
        where = "The school’s server runs it, with “lifeedu serve”. The teacher’s computer can reach it."
        checks = [
            f"Pupils’ network can reach {parts.hostname} on TCP port {port}.",
            "Pupils’ devices trust its certificate, if it has one.",
        ]
    else:
        where = "It runs inside the teacher’s app, and only while a class does."
        known = ", ".join(
            f"{each.host} on {each.network}" for each in own_addresses() if each != THIS_COMPUTER
        )
        checks = [
            f"The firewall on the teacher’s computer lets in TCP port {port}.",
            "The Wi-Fi does not keep devices apart (client isolation).",
            f"Pupils’ network has a route to {parts.hostname}. The computer’s addresses: {known or 'none'}.",
        ]
    checks.append(f"No proxy or web filter blocks the address, or the WebSocket at {address}{SOCKET}")
    paragraphs = [
        f"Pupils cannot join a live class in lifeedu {__version__}, at {address}",
        f"That is a small web server, which needs no internet. {where}",
        "\n".join(["Please check that:", *(f"{number}. {each}" for number, each in enumerate(checks, 1))]),
        "To test it, open the address in a browser on a pupil’s device, while the class is running.",
    ]
    if not is_on_a_server:
        paragraphs.append("If the port must stay shut, “lifeedu serve” can run on a school’s server instead.")
    return "\n\n".join(paragraphs) + "\n"
