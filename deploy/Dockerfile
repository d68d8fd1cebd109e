# The Flaprace server. From the checkout's root: docker build -f deploy/Dockerfile -t flaprace-server .
# It is tested with buildah, so it keeps to what both builders take.

# Any Debian from 12 on.
ARG BASE=debian:bookworm-slim

# The browser client. Its tools and libraries take minutes, so they are a layer that only a change in scripts/ renews.
FROM ${BASE} AS emscripten
WORKDIR /source
COPY scripts scripts
RUN bash -c 'source scripts/common.sh && install_packages build web' \
    && scripts/web/libraries.sh "$HOME/.cache/flaprace/web"
COPY . .
RUN ./dev web --build

# To use one that is built already: --build-context page=build/web/page
FROM scratch AS page
COPY --from=emscripten /source/build/web/page /

FROM ${BASE} AS build
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        gcc libc6-dev cmake ninja-build pkg-config dpkg-dev file fonts-quicksand \
        libenet-dev libsodium-dev libsqlite3-dev libutf8proc-dev libmicrohttpd-dev libcjson-dev libwslay-dev nettle-dev \
        libnats-dev
COPY . /source
COPY --from=page / /source/build/web/page
RUN cmake -S /source -B /build -G Ninja -DFLAPRACE_CLIENT=OFF -DFLAPRACE_TESTS=OFF \
    && cmake --build /build --target flaprace-server flaprace-server-man \
    && cpack --config /build/CPackConfig.cmake

FROM ${BASE}
# The package names the libraries that it needs on this base. The UID is fixed because volumes outlive images.
COPY --from=build /build/packages/*.deb /tmp/
RUN groupadd --gid 4757 flaprace \
    && useradd --uid 4757 --gid 4757 --home-dir /data --shell /usr/sbin/nologin flaprace \
    && install -d -o flaprace -g flaprace -m 700 /data \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/*.deb \
    && chmod 644 /etc/flaprace/server.ini \
    && apt-get clean \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* /var/lib/flaprace

# HTTP listens on all of the container's addresses, or it could not be published.
ENV FLAPRACE_DATA_DIR=/data FLAPRACE_CONFIG=/etc/flaprace/server.ini FLAPRACE_HTTP=0.0.0.0:4758
USER 4757:4757
WORKDIR /data
VOLUME /data
EXPOSE 4757/udp 4757/tcp 4758/tcp
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["flaprace-server", "admin", "health"]
ENTRYPOINT ["flaprace-server"]
