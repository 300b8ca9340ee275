from django.urls import URLPattern

app_name = "moderation-api"
urlpatterns: list[URLPattern] = []
