import segno
from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    """Behind a proxy, the request's own scheme and host are not the public ones."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def qr_code(url: str) -> str:
    """An SVG image in a data: URI."""
    return str(segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True))
