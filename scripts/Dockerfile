# From the project's root: docker build --file scripts/Dockerfile --tag solitaire .
FROM python:3.11-slim
ENV SOLITAIRE_DATA_DIR=/var/lib/solitaire NUMBA_CACHE_DIR=/var/cache/solitaire PORT=8000
WORKDIR /usr/src/solitaire
COPY scripts/requirements.txt scripts/
RUN pip install --no-cache-dir --requirement scripts/requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .
RUN useradd --system solitaire && install --directory --owner solitaire "$SOLITAIRE_DATA_DIR" "$NUMBA_CACHE_DIR"
USER solitaire
WORKDIR /var/lib/solitaire
VOLUME /var/lib/solitaire /var/cache/solitaire
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD python -c "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"
ENTRYPOINT ["solitaire"]
CMD ["serve", "--host", "0.0.0.0"]
