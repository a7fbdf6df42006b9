FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.13-slim
RUN useradd --uid 10001 blackjack && install -d -o blackjack -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH BLACKJACK_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; from blackjack_site.settings import SITE_PATH; r.urlopen(f'http://127.0.0.1:8000{SITE_PATH}/healthz')"]
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
