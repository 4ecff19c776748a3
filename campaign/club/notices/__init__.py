"""Notices to chats, mail and phones: where they go, what they say, and sending them."""
