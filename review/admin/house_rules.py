"""A firm's own checks."""

from django.contrib import admin

from review.projects.house_rules import OwnCheck


@admin.register(OwnCheck)
class OwnCheckAdmin(admin.ModelAdmin[OwnCheck]):
    list_display = ("name", "instruction", "active")
    search_fields = ("name", "instruction")
    change_list_template = "admin/own_checks.html"
