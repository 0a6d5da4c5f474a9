from django import template

from frontend.pages.page_list import PAGES, Page

register = template.Library()


@register.simple_tag
def pages() -> tuple[Page, ...]:
    return PAGES


@register.filter
def tab_of(name: str | None) -> str:
    return next((page.under for page in PAGES if page.name == name), "")
