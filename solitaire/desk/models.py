from django.contrib.sessions.base_session import AbstractBaseSession


class OperatorSession(AbstractBaseSession):
    """In a table of its own, so that no player's session can ever be taken for one."""
