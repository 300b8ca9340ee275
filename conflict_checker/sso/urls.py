from django.urls import path

from conflict_checker.sso import views

urlpatterns = [
    path("start", views.start, name="sso-start"),
    # mozilla-django-oidc looks for this name.
    path("callback", views.callback, name="oidc_authentication_callback"),
]
