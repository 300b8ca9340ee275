import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from conflict_checker.private_files import keep_files_private

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")

keep_files_private()
application = get_wsgi_application()

# The code is no garbage, and looking through all of it would stall a request now and then.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# Nor are a request's rows, while it runs. By default they are looked through every 700 objects.
gc.set_threshold(20_000)
