# From the repository's root: docker build --file deploy/Dockerfile --tag shadowlog .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY domain domain
COPY contracts/shadowlog_contracts contracts/shadowlog_contracts
COPY services services
RUN UV_PROJECT_ENVIRONMENT=/opt/shadowlog uv sync --frozen --no-dev --extra discord --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home shadowlog && install --directory --owner shadowlog /data
COPY --from=build /opt/shadowlog /opt/shadowlog
ENV PATH=/opt/shadowlog/bin:$PATH SHADOWLOG_DATABASE=/data/shadowlog.db SHADOWLOG_DISCORD_DATA=/data/discord.db
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as http; http.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
ENTRYPOINT ["shadowlog"]
CMD ["serve", "--host", "0.0.0.0"]
