"""Emails, in the Internet's format (.eml) and in Outlook's (.msg)."""
