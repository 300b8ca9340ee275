"""The account page, where people make, list and revoke their own API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from review.accounts.models import ApiToken, User
from review.accounts.tokens import issue_token, revoke_tokens


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ("name",)
        labels = {"name": "What it is for"}


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, made = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        # Shown in this answer: to survive a redirect, the token would have to be stored.
        made, form = issue_token(request.user, name=form.cleaned_data["name"]), TokenForm()
    tokens = request.user.tokens.order_by("-pk")
    return render(request, "account/account.html", {"form": form, "made": made, "tokens": tokens})


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=token_id, user=request.user)
    revoke_tokens(ApiToken.objects.filter(pk=token.pk))
    messages.success(request, f"The token {token.prefix}… is revoked.")
    return redirect("account")
