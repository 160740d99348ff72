import { expect, test } from 'vitest';
import { dead } from '../check.ts';

// In each repository, the framework uses everything but `spare`.
test.each([
  [
    'Django',
    'django',
    ['shop/views.py spare'],
    `
-- site/settings/prod.py --
DEBUG = False
MIDDLEWARE = ["shop.guard.Guard"]
-- site/wsgi.py --
application = get_wsgi_application()
-- shop/guard.py --
class Guard:
    def process_view(self): ...
-- shop/urls.py --
app_name = "shop"
urlpatterns = []
handler404 = None
-- shop/templatetags/money.py --
register = Library()
-- shop/management/commands/sync.py --
from shop.views import Base
class Command(Base): ...
-- shop/views.py --
class Base: ...
@login_required
def spare(request): ...
`,
  ],
  [
    'Flask',
    'flask',
    ['web.py spare'],
    `
-- config.py --
SECRET_KEY = ""
class ProductionConfig: ...
-- web.py --
from flask import Flask
def create_app():
    app = Flask(__name__)
    @app.route("/")
    def index(): ...
def spare(): ...
`,
  ],
  [
    'FastAPI',
    'fastapi',
    ['api.py spare'],
    `
-- api.py --
from fastapi import FastAPI
app = FastAPI()
@app.patch("/")
def update(): ...
def spare(): ...
`,
  ],
  [
    'Celery',
    'celery',
    ['shop/tasks.py spare'],
    `
-- celeryconfig.py --
broker_url = ""
-- shop/tasks.py --
from celery import Celery, shared_task
app = Celery()
@shared_task
def send(): ...
def spare(): ...
`,
  ],
  [
    'click and typer',
    'click',
    ['cli.py spare'],
    `
-- cli.py --
import click
@click.group()
def root(): ...
@root.command()
def sync(): ...
def spare(): ...
`,
  ],
  [
    'pydantic',
    'pydantic',
    ['main.py spare'],
    `
-- main.py --
from pydantic import BaseModel, field_validator
class User(BaseModel):
    class Config: ...
    @field_validator("name")
    def check(cls): ...
    def model_post_init(self): ...
class spare(BaseModel):
    @field_validator("name")
    def check(cls): ...
User()
`,
  ],
  [
    'pydantic-to-typescript',
    'pydantic-to-typescript',
    ['shop/models.py spare'],
    `
-- generate.py --
from pydantic2ts import generate_typescript_defs
import shop.models
generate_typescript_defs("shop.models", "types.ts")
-- shop/models.py --
from pydantic import BaseModel
class Order(BaseModel): ...
def spare(): ...
`,
  ],
  [
    'SQLAlchemy',
    'sqlalchemy',
    ['tables.py spare'],
    `
-- tables.py --
from sqlalchemy.orm import validates
class Base: ...
class User(Base):
    __tablename__ = "users"
    @validates("name")
    def check(self): ...
def spare(): ...
`,
  ],
  [
    'Alembic',
    'alembic',
    ['db/versions/a1.py spare'],
    `
-- db/versions/a1.py --
revision = "a1"
down_revision = None
def upgrade(): ...
def downgrade(): ...
def spare(): ...
`,
  ],
  [
    'Scrapy',
    'scrapy',
    ['bot/settings.py spare'],
    `
-- bot/settings.py --
BOT_NAME = "a"
class Pipeline:
    def process_item(self): ...
ITEM_PIPELINES = {Pipeline: 1}
def spare(): ...
`,
  ],
  [
    'Sphinx',
    'sphinx',
    ['docs/ext/roles.py spare'],
    `
-- docs/conf.py --
project = "a"
-- docs/ext/roles.py --
def setup(app): ...
def spare(): ...
`,
  ],
  [
    'MkDocs',
    'mkdocs',
    ['hooks.py spare'],
    `
-- mkdocs.yml --
-- hooks.py --
def on_page_markdown(): ...
def spare(): ...
`,
  ],
  [
    'Airflow',
    'apache-airflow',
    [],
    `
-- dags/daily.py --
dag = DAG()
`,
  ],
  [
    'zope.interface',
    'zope.interface',
    ['main.py spare'],
    `
-- main.py --
from zope.interface import implementer
class IProducer: ...
@implementer(IProducer)
class Producer:
    def pauseProducing(self): ...
def spare(): ...
`,
  ],
  [
    'RestrictedPython',
    'RestrictedPython',
    ['main.py spare'],
    `
-- main.py --
class Printer:
    def _call_print(self): ...
def spare(): ...
Printer()
`,
  ],
  [
    'Pyramid',
    'pyramid',
    ['routes.py spare'],
    `
-- routes.py --
def includeme(config): ...
def spare(): ...
`,
  ],
  [
    'behave',
    'behave',
    [],
    `
-- features/environment.py --
def before_all(context): ...
`,
  ],
  [
    'asv',
    'asv',
    [],
    `
-- asv.conf.json --
-- benchmarks/sums.py --
def time_sum(): ...
`,
  ],
  [
    'PLY',
    'ply',
    ['main.py spare'],
    `
-- main.py --
from ply.yacc import yacc
t_PLUS = "[+]"
def p_sum(p): ...
def spare(): ...
yacc()
`,
  ],
  [
    'Home Assistant',
    'homeassistant',
    [],
    `
-- custom_components/lamp/light.py --
async def async_setup_entry(): ...
`,
  ],
  [
    'Azure Functions',
    'azure-functions',
    ['greet/__init__.py spare'],
    `
-- greet/function.json --
-- greet/__init__.py --
def main(request): ...
def spare(): ...
`,
  ],
  [
    'build and deployment tools',
    'nox',
    ['jobs.py spare'],
    `
-- gunicorn.conf.py --
workers = 2
-- jobs.py --
def lambda_handler(event): ...
def spare(): ...
`,
  ],
  [
    'Streamlit',
    'streamlit',
    ['pages/1_Map.py spare'],
    `
-- pages/1_Map.py --
import streamlit as st
@st.cache_data
def spare(): ...
chart = 1
chart
`,
  ],
  [
    'Dash',
    'dash',
    ['pages/sales/home.py spare'],
    `
-- app.py --
import dash
app = dash.Dash(use_pages=True)
server = app.server
-- pages/sales/home.py --
def layout(): ...
def spare(): ...
`,
  ],
  [
    'Gradio',
    'gradio',
    ['app.py spare'],
    `
-- app.py --
import gradio
demo = gradio.Interface(print)
def spare(): ...
`,
  ],
  [
    'Qt',
    'PyQt6',
    ['main.py spare'],
    `
-- main.py --
from PyQt6 import QtWidgets, uic
class Slots:
    def on_save_clicked(self): ...
class spare(QtWidgets.QDialog): ...
uic.loadUi('form.ui', Slots())
`,
  ],
  [
    'Tkinter',
    'customtkinter',
    ['main.py spare'],
    `
-- main.py --
import customtkinter, tkinter
class Window(customtkinter.CTk):
    def destroy(self): ...
class spare(tkinter.Frame): ...
Window().mainloop()
`,
  ],
  [
    'Kivy',
    'kivy',
    ['main.py spare'],
    `
-- main.py --
from kivy.core.window import Window
class Keys:
    def on_key_down(self): ...
Window.push_handlers(Keys())
def toggle(): ...
def spare(): ...
-- lamp.kv --
#:import toggle main.toggle
`,
  ],
  [
    'Textual',
    'textual',
    ['ui.py spare'],
    `
-- ui.py --
from textual.app import App
class Notes(App):
    def action_quit(self): ...
    def _watch_title(self): ...
app = Notes()
def spare(): ...
`,
  ],
  [
    'Odoo',
    'odoo',
    ['shop/hooks.py spare'],
    `
-- shop/__manifest__.py --
{'name': 'Shop', 'post_init_hook': '_seed'}
-- shop/__init__.py --
from .hooks import _seed
-- shop/hooks.py --
def _seed(env): ...
def spare(): ...
-- shop/migrations/17.0.1/post-fill.py --
def migrate(cr, version): ...
`,
  ],
  [
    'Frappe',
    'frappe',
    ['shop/sales/doctype/cart/cart.py spare'],
    `
-- shop/hooks.py --
app_title = 'Shop'
-- shop/www/about.py --
no_cache = 1
def get_context(context): ...
-- shop/patches/v1/fill.py --
def execute(): ...
-- shop/sales/doctype/cart/cart.py --
import frappe
def on_doctype_update(): ...
def spare(): ...
`,
  ],
  [
    'discord.py',
    'discord.py',
    ['cogs/dice.py spare'],
    `
-- cogs/dice.py --
import discord
async def setup(bot): ...
async def teardown(bot): ...
def spare(): ...
`,
  ],
  [
    'Tornado',
    'tornado',
    ['main.py spare'],
    `
-- main.py --
from tornado.web import Application, RequestHandler
class Home(RequestHandler):
    def get(self): ...
class spare(RequestHandler): ...
Application([('/', Home)])
`,
  ],
  [
    'Wagtail',
    'wagtail',
    ['blog/wagtail_hooks.py spare'],
    `
-- blog/wagtail_hooks.py --
import wagtail
def spare(): ...
`,
  ],
  [
    'Django REST framework',
    'djangorestframework',
    ['main.py spare'],
    `
-- main.py --
from rest_framework import serializers
class Burst:
    def allow_request(self): ...
class spare(serializers.Serializer): ...
print(Burst)
`,
  ],
  [
    'Dagster',
    'dagster',
    ['etl/jobs.py spare'],
    `
-- etl/definitions.py --
from dagster import Definitions
defs = Definitions()
-- etl/jobs.py --
import dagster
nightly = dagster.define_asset_job('nightly')
def spare(): ...
`,
  ],
  [
    'Locust',
    'locust',
    ['locustfiles/shop.py spare'],
    `
-- locustfile.py --
from locustfiles.shop import Buyer
host = ''
-- locustfiles/shop.py --
from locust import HttpUser
class Buyer(HttpUser):
    def on_start(self): ...
def spare(): ...
`,
  ],
  [
    'Ansible',
    'ansible',
    ['filter_plugins/net.py spare'],
    `
-- library/ping.py --
DOCUMENTATION = ''
RETURN = ''
def main(): ...
-- filter_plugins/net.py --
class FilterModule:
    def filters(self): ...
def spare(): ...
`,
  ],
  [
    'Blender',
    'fake-bpy-module',
    ['mesh_tools/__init__.py spare'],
    `
-- mesh_tools/__init__.py --
import bpy
bl_info = {}
def register(): ...
def unregister(): ...
def spare(): ...
`,
  ],
  [
    'pluggy',
    'pluggy',
    ['plugin.py spare'],
    `
-- plugin.py --
import pluggy
hookimpl = pluggy.HookimplMarker('shop')
@hookimpl
def add_tax(): ...
def spare(): ...
`,
  ],
  [
    'Chalice',
    'chalice',
    ['app.py spare'],
    `
-- app.py --
from chalice import Chalice
app = Chalice(app_name='shop')
def spare(): ...
`,
  ],
  [
    'Django, with settings under other names',
    'django',
    ['conf/common.py spare'],
    `
-- conf/common.py --
TIME_ZONE = 'UTC'
def spare(): ...
-- conf/live.py --
from .common import *
ALLOWED_HOSTS = []
`,
  ],
])('%s keeps alive what it uses by convention', async (_, name, expected, files) => {
  expect(await dead(`-- requirements-dev.txt --\n${name}${files}`)).toEqual(expected);
});

test.each([
  ['from django import forms', 'forms.Form', 'clean_email _post_clean'],
  ['from django.db import models', 'models.Model', 'save get_absolute_url natural_key'],
  ['from django.core.management import BaseCommand', 'BaseCommand', 'handle add_arguments'],
  ['from django.views.generic import ListView', 'ListView', 'get get_queryset'],
  ['from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()', 'db.Model', 'query_class'],
  ['from marshmallow import Schema', 'Schema', 'handle_error _serialize'],
  ['from flask_restx import Resource', 'Resource', 'post dispatch_request'],
  ['from wtforms import Form', 'Form', 'validate_email filter_name'],
  ['from jinja2 import BaseLoader', 'BaseLoader', 'get_source'],
  ['', 'list', 'append'],
])('%s: %s calls its hooks, and any other method is in doubt', async (imports, base, hooks) => {
  const methods = [...hooks.split(' '), 'spare'].map((name) => `  def ${name}(self): pass\n`).join('');
  expect(await dead({ 'main.py': `${imports}\nclass Own(${base}):\n${methods}Own()` })).toEqual([
    'main.py Own.spare (medium)',
  ]);
});

test('a namesake of a known base, or an unknown one beside it, may call anything', async () => {
  const imports = 'import keras, django.db.models as models\nfrom audit import Tracked\n';
  const code =
    'class Net(keras.Model):\n  def call(self): pass\nclass Row(Tracked, models.Model):\n  def on_change(self): pass';
  expect(await dead({ 'main.py': imports + code })).toEqual([]);
});

test('a base with public hooks leaves only underscores in doubt, and a scalar base calls nothing', async () => {
  const code = `import click\nclass Tool(click.Group):\n  def anything(self): pass\n  def _spare(self): pass
class Code(str):\n  def spare(self): pass\nCode()`;
  expect(await dead({ 'main.py': code })).toEqual(['main.py Code.spare', 'main.py Tool._spare (medium)']);
});

test('the calls are seen where the repository itself loads a class by its name', async () => {
  const files = {
    'main.py':
      'from importlib import import_module\nKINDS = ["mail.post.Mail"]\ngetattr(import_module(input()), input())().notify(KINDS)',
    'mail/post.py': 'class Mail:\n  def notify(self): pass\n  def spare(self): pass',
  };
  expect(await dead(files)).toEqual(['mail/post.py Mail.spare (medium)']);
});
