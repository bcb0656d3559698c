FROM mambaorg/micromamba:2-debian12-slim
USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git \
 && rm -rf /var/lib/apt/lists/*
USER mambauser
