from playwright.sync_api import expect


def test_a_route_can_be_tried_from_the_reference_with_no_outside_asset(tab, server):
    page, requests = tab.page, []
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_role("link", name="Read your results with the API").click()
    page.get_by_role("link", name="API reference").click()
    page.locator('[data-path="/api/v1/stats/site/"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("win_rate")
    assert all(url.startswith((server.url, "data:")) for url in requests)
