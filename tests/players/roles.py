"""Rows of the roles test. tests/roles/tables.py says how to read them."""

NO_SESSION_NEEDED = {
    "create_session",
    "enter_server",
    "get_current_session",
    "ensure_session",
    "preview_sign_in",
    "make_qr_code",
}
PATH_VALUES = {"device_id": "0" * 16}
