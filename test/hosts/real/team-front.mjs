// What stands beside the team's service: a reverse proxy that ends TLS, and an adapter that keeps the review of
// `slow.js` open until the file `release` exists.
import { existsSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

https
  .createServer({ key: readFileSync('key.pem'), cert: readFileSync('cert.pem') }, (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const upstream = http.request({ host: '127.0.0.1', port: 7433, method, path, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(upstream).on('error', () => response.destroy());
    response.on('close', () => upstream.destroy());
  })
  .listen(443);

http
  .createServer(async (incoming, response) => {
    const { basis, request } = await json(incoming);
    while (request.summary.includes('slow.js') && !existsSync('release')) await sleep(50);
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ basis, recommendation: 'abstain' }));
  })
  .listen(7434, '127.0.0.1');
