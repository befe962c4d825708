FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md NOTICE ./
COPY src src
RUN python -m venv /opt/veridict && /opt/veridict/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm
# Tesseract reads scans, LibreOffice reads .doc and .odt, and OpenCV needs the two libraries.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        tesseract-ocr tesseract-ocr-eng tesseract-ocr-osd libreoffice-writer \
        fonts-liberation libgl1 libglib2.0-0 \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner 10001 --group 10001 /data \
    && useradd --uid 10001 --user-group --home-dir /tmp veridict
COPY --from=build /opt/veridict /opt/veridict
ENV PATH=/opt/veridict/bin:$PATH VERIDICT_HOST=0.0.0.0 VERIDICT_DATA=/data
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["veridict"]
CMD ["serve"]
