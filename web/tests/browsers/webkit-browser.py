"""A WebKitGTK browser for WebKitWebDriver to drive: python3 webkit-browser.py PROFILE WIDTH HEIGHT

WebKit's own MiniBrowser stores nothing while it is driven, so it could not be started again offline.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2

profile, width, height = sys.argv[1:]
stored = WebKit2.WebsiteDataManager(base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache")
context = WebKit2.WebContext(website_data_manager=stored)
settings = WebKit2.Settings(enable_write_console_messages_to_stdout=True)
view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
window = Gtk.Window(default_width=int(width), default_height=int(height))
window.add(view)


def on_session(_context: WebKit2.WebContext, session: WebKit2.AutomationSession) -> None:
    session.set_application_info(WebKit2.ApplicationInfo())
    session.connect("create-web-view", lambda _session: view)


context.set_automation_allowed(True)
context.connect("automation-started", on_session)
view.connect("close", lambda _view: Gtk.main_quit())
window.show_all()
view.grab_focus()
Gtk.main()
