import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")

application = get_wsgi_application()

# The code is no garbage, and looking through all of it would stall a request now and then.
import_module(settings.ROOT_URLCONF)
gc.freeze()
