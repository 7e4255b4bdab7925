# Build from the repository's root: docker build -f docker/Dockerfile -t proofgate .
FROM node:22-bookworm-slim AS build
# For better-sqlite3, where it has no prebuilt binary.
RUN apt-get update && apt-get install -y --no-install-recommends python3 make g++
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3 esbuild
COPY tsconfig.json ./
COPY scripts scripts
COPY src src
COPY fixtures/earned.jsonl fixtures/
RUN node scripts/build.mjs && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends git ffmpeg ca-certificates && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY migrations migrations
COPY fixtures/reviewer/labelled fixtures/reviewer/labelled
RUN install -d -o node -g node -m 700 /data && install -d /workspace && ln -s /app/dist/proofgate.cjs /usr/local/bin/proofgate
ENV NODE_ENV=production PROOFGATE_HOST=0.0.0.0 PROOFGATE_DATA=/data
USER node
WORKDIR /workspace
VOLUME /data
EXPOSE 7433
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PROOFGATE_PORT ?? 7433}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["proofgate"]
CMD ["serve"]
