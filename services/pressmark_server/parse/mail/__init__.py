"""E-mail: one message (.eml), or a mailbox of them (.mbox)."""


def attachment_line(name: str) -> str:
    """What stands for it in the lines that a reviewer is shown."""
    return f"Attachment: {name}"
