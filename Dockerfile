FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/penguin \
    && /opt/penguin/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
# numba keys its cache by CPU model. "generic" makes the solver compiled here load on any host.
ENV PATH=/opt/penguin/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/penguin \
    NUMBA_CPU_NAME=generic \
    PYTHONUNBUFFERED=1
# numba ignores a cache folder that it cannot write to, even when there is nothing to write.
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home penguin \
    && install -d -o penguin -g penguin /data /var/cache/penguin
COPY --from=build /opt/penguin /opt/penguin
USER 10001:10001
RUN penguin solve --par 1

# Without DATABASE_URL, the games are kept in penguin.db here.
WORKDIR /data
VOLUME /data
CMD ["penguin", "run"]
