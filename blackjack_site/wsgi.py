import os

from django.core.wsgi import get_wsgi_application

from blackjack_site.content_type import mark_unreadable_content_type
from blackjack_site.sub_path import strip_site_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = strip_site_path(mark_unreadable_content_type(get_wsgi_application()))
