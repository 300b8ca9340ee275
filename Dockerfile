FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/venv UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.12-slim
RUN useradd --system --uid 10001 --create-home checker && install -d -o checker -m 700 /data
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/checker
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "conflict_checker.wsgi", "--bind=0.0.0.0:8000", "--workers=2", "--threads=24", "--keep-alive=75", "--graceful-timeout=8", "--preload", "--no-control-socket"]
