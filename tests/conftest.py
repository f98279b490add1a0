"""Real parts for every test: a database, the product on its sample edition, and a server process."""

import os
import shutil
import uuid

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from sqlalchemy import create_engine, make_url

from newsnav.service.app import Newsnav
from newsnav.settings import Settings
from newsnav.storage.database import Database
from tests.running import Server

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")

# No test reads the developer's own settings or home, or fetches a feed from anywhere but loopback.
for name in [name for name in os.environ if name.startswith("NEWSNAV_")]:
    del os.environ[name]
os.environ.update(
    NEWSNAV_ONLY_HOSTS="127.0.0.1", NEWSNAV_ALLOW_PRIVATE_HOSTS="127.0.0.1", NEWSNAV_REFRESH_SCHEDULE="off"
)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(autouse=True, scope="session")
def _scratch_home(tmp_path_factory):
    os.environ["NEWSNAV_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("TEST_POSTGRES_URL names no PostgreSQL server")
    url, name = make_url(server).set(drivername="postgresql+psycopg"), f"test_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield url.set(database=name).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def database_url(request):
    return request.getfixturevalue("postgres_url") if getattr(request, "param", None) == "postgresql" else None


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(home=tmp_path / "home", database_url=database_url)


@pytest.fixture
def database(settings):
    opened = Database(settings)
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    """A home with the sample edition analysed. Copy it; don't use it."""
    home = tmp_path_factory.mktemp("sample")
    Newsnav(Settings(home=home)).close()
    return home


@pytest.fixture
def home(sample_home, tmp_path):
    """A copy of that home, for one test."""
    return shutil.copytree(sample_home, tmp_path / "own home")


@pytest.fixture(scope="session")
def product(sample_home, tmp_path_factory):
    """Shared: talk as a listener of your own, and add no articles."""
    with Newsnav(Settings(home=shutil.copytree(sample_home, tmp_path_factory.mktemp("product") / "home"))) as opened:
        yield opened


@pytest.fixture(scope="session")
def news(product):
    return product.news


@pytest.fixture(scope="session")
def server(sample_home, tmp_path_factory):
    """Shared, like `product`. For one of your own, use `with Server(home):`."""
    with Server(shutil.copytree(sample_home, tmp_path_factory.mktemp("server") / "home")) as running:
        yield running
