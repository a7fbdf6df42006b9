import os

from django.core.wsgi import get_wsgi_application

from blackjack_site.content_type import mark_unreadable_content_type

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = mark_unreadable_content_type(get_wsgi_application())
