"""Installing the site to a home screen."""

from tables.models import SiteDetails


def test_chromium_can_install_the_site_under_its_own_name(
    browser_type, whole_browser, site_url, tmp_path
):
    SiteDetails.objects.create(name="Käthe’s <Casino>")
    # With a profile, since nothing can be installed from a private window or the headless shell.
    with browser_type.launch_persistent_context(tmp_path, executable_path=whole_browser) as context:
        page = context.new_page()
        page.goto(site_url)
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert devtools.send("Page.getAppManifest")["manifest"]["name"] == "Käthe’s <Casino>"
