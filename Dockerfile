FROM python:3.14-slim-trixie

ENV NEWSNAV_HOME=/var/lib/newsnav XDG_CACHE_HOME=/opt/cache PYTHONUNBUFFERED=1

RUN useradd --system --uid 10001 --create-home newsnav \
    && install --directory --owner newsnav "$NEWSNAV_HOME" "$XDG_CACHE_HOME"

WORKDIR /src
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY data data
COPY models models
COPY newsnav newsnav
RUN pip install --no-cache-dir --constraint requirements.lock .

USER 10001
WORKDIR /var/lib/newsnav
RUN newsnav download

VOLUME /var/lib/newsnav
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health', timeout=5)"]
ENTRYPOINT ["newsnav"]
CMD ["serve", "--host", "0.0.0.0"]
