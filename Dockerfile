FROM python:3.15-slim-trixie AS build
ENV UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT=/opt/spider
RUN python -m pip install --no-cache-dir --target /opt/uv uv==0.13.15
WORKDIR /src
# The dependencies first, so that a change to our own code keeps their layer.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --locked --no-dev --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --locked --no-dev --no-editable
# Compile the solver now, not at every start.
RUN NUMBA_CACHE_DIR=/var/cache/spider /opt/spider/bin/python -m spider_solitaire.solver.warm

FROM python:3.15-slim-trixie
RUN useradd --uid 10001 --create-home spider && install -d -o spider -g spider /data
COPY --from=build /opt/spider /opt/spider
# numba reads a cache only if it can write to it.
COPY --from=build --chown=10001:10001 /var/cache/spider /var/cache/spider
ENV NUMBA_CACHE_DIR=/var/cache/spider
ENV PATH=/opt/spider/bin:$PATH SPIDER_HOST=0.0.0.0 SPIDER_PORT=8000 SPIDER_STORE=/data/spider.sqlite3
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["python", "-m", "spider_solitaire.probe"]
ENTRYPOINT ["spider"]
CMD ["serve"]
