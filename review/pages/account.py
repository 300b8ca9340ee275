"""Signing in, and changing one's password."""

from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy


class SignIn(LoginView):
    template_name = "account/login.html"


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    template_name = "account/password.html"
    success_url = reverse_lazy("password")
    success_message = "Your password is changed."
