# One image for every role. From the repository's root:
#     docker build -f deploy/Dockerfile -t pressmark .

# The Python and the LibreOffice that the tests run on.
ARG BASE=python:3.11-slim-bookworm

FROM $BASE AS build
ENV PRESSMARK_CACHE_DIR=/opt/pressmark/cache \
    VIRTUAL_ENV=/opt/pressmark/venv \
    PATH=/opt/pressmark/venv/bin:/opt/uv/bin:$PATH
# Python cannot keep bytecode on a read-only root, and would compile each module again at every start.
ENV UV_COMPILE_BYTECODE=1
WORKDIR /opt/source
COPY constraints.txt pyproject.toml ./
RUN python -m venv /opt/uv \
    && /opt/uv/bin/pip install --quiet --disable-pip-version-check -c constraints.txt uv \
    && python -m venv --without-pip $VIRTUAL_ENV \
    && uv pip install -c constraints.txt -r pyproject.toml --extra aws
COPY LICENSE README.md ./
COPY clients/python clients/python
COPY services services
RUN uv pip install --no-deps .
# More arguments for `pressmark models pull`, such as "--reranker" or a model's name.
ARG MORE_MODELS=""
RUN pressmark models pull && pressmark models pull $MORE_MODELS

FROM $BASE
# LibreOffice converts .doc and .ppt, and draws office files for reviewers.
# PDFium draws Chinese in this font where a file embeds none.
# tini reaps the processes that a killed parser leaves. The base image comes without its bytecode.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-wqy-zenhei libreoffice-impress-nogui libreoffice-writer-nogui tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp pressmark \
    && install -d -o pressmark -g pressmark -m 700 /var/lib/pressmark \
    && python -c "import compileall, sysconfig; compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)"
COPY --from=build /opt/pressmark /opt/pressmark
ENV PATH=/opt/pressmark/venv/bin:$PATH \
    PRESSMARK_CACHE_DIR=/opt/pressmark/cache \
    HF_HUB_OFFLINE=1 \
    HOME=/tmp
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENTRYPOINT ["tini", "--", "pressmark"]
CMD ["--help"]
