// Generated from openapi.yaml by `npm run generate`.

export interface paths {
    "/false-green": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Judge a transcript's last turn
         * @description PASS and FLAG are both 200. With a token the verdict is stored; the transcript never is.
         */
        post: operations["judgeTranscript"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verdicts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List stored verdicts */
        get: operations["listVerdicts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verdicts/facets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What verdicts can be filtered by */
        get: operations["getVerdictFacets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verdicts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a verdict */
        get: operations["getVerdict"];
        put?: never;
        post?: never;
        /** Remove a verdict, and its quotes from the audit log */
        delete: operations["deleteVerdict"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verdicts/{id}/feedback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Mark a verdict wrong, or right */
        put: operations["giveFeedback"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/hooks/verdicts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Store a verdict that `proofgate hook` made
         * @description It is taken on the sender's word, as a transcript is. A `key` that was stored before gives 200.
         */
        post: operations["reportVerdict"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/hooks/claude-code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Answer a Stop, SubagentStop or PermissionRequest hook
         * @description For a hook of type `http`. An empty reply lets a stop through, and decides no permission.
         */
        post: operations["answerHook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sessions */
        get: operations["listSessions"];
        put?: never;
        /**
         * Create a session
         * @description With a `key` that a live session has, it gives 200 and that session.
         */
        post: operations["createSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a session */
        get: operations["getSession"];
        put?: never;
        post?: never;
        /** End a session and cancel its open gates */
        delete: operations["endSession"];
        options?: never;
        head?: never;
        /** Change a session's context revision */
        patch: operations["reviseContext"];
        trace?: never;
    };
    "/v1/sessions/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the pause of a session's reviews */
        post: operations["resumeSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}/gates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open a gate for a tool call
         * @description The same toolExecutionId and body again gives 200 and the same gate; another body gives 409.
         */
        post: operations["openGate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List gates, newest first */
        get: operations["listGates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates/facets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What gates can be filtered by */
        get: operations["getGateFacets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a gate, or wait for it */
        get: operations["getGate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates/{id}/response": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve or deny a gate
         * @description A late answer gets 409 `gate_resolved`, with the `state`, `resolution` and `gate` that won.
         */
        post: operations["answerGate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a gate back
         * @description With `host` it also records what the host did, and gives 200 even for a gate that is resolved already.
         */
        post: operations["cancelGate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gates/{id}/recheck": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Look again at the files that it writes, and at what its reviews observed
         * @description For a harness to call just before it runs the tool. It changes nothing.
         */
        post: operations["recheckGate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}/relay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Serve a gate's evidence from the caller's machine
         * @description Gives the next call that the service has for one tool execution, or none when the wait is over, and takes the answer to the last one. Poll from before the gate opens until after its last recheck.
         */
        post: operations["pollRelay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reviews/{id}/evidence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask for read-only evidence
         * @description A refusal is 403, and after one the review can no longer approve.
         */
        post: operations["requestEvidence"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reviews/{id}/assessment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give the review's one assessment
         * @description The recheck and the claim follow the reply; read the gate for the outcome.
         */
        post: operations["assess"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what operators approved for always */
        get: operations["listRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a rule */
        get: operations["getRule"];
        put?: never;
        post?: never;
        /** Revoke a rule */
        delete: operations["revokeRule"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The audit log, newest first */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The audit log as server-sent events
         * @description Each has `id`, `event` (the type) and `data` (an AuditEvent). It starts after Last-Event-ID, or else now.
         */
        get: operations["followEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Counts and waiting times
         * @description With no query, or `days` alone, these are running counts for whole UTC days, which outlast retention. With any other, the gates and verdicts made in the period are counted, and each count is the total of a list.
         */
        get: operations["getStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/adapters/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one adapter */
        get: operations["getAdapter"];
        /** Add or replace one adapter */
        put: operations["putAdapter"];
        post?: never;
        /** Delete one adapter */
        delete: operations["deleteAdapter"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/adapters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List adapters, by name */
        get: operations["listAdapters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/adapters/{name}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give one adapter a new secret */
        post: operations["rotateAdapterSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verifiers/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one verifier */
        get: operations["getVerifier"];
        /** Add or replace one verifier */
        put: operations["putVerifier"];
        post?: never;
        /** Delete one verifier */
        delete: operations["deleteVerifier"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verifiers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List verifiers, by name */
        get: operations["listVerifiers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verifiers/{name}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give one verifier a new secret */
        post: operations["rotateVerifierSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/profiles/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one profile */
        get: operations["getProfile"];
        /** Add or replace one profile */
        put: operations["putProfile"];
        post?: never;
        /** Delete one profile */
        delete: operations["deleteProfile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/profiles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List profiles, by name */
        get: operations["listProfiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sidecars/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one sidecar */
        get: operations["getSidecar"];
        /** Add or replace one sidecar */
        put: operations["putSidecar"];
        post?: never;
        /** Delete one sidecar */
        delete: operations["deleteSidecar"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sidecars": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sidecars, by name */
        get: operations["listSidecars"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sidecars/{name}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give one sidecar a new secret */
        post: operations["rotateSidecarSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one webhook */
        get: operations["getWebhook"];
        /** Add or replace one webhook */
        put: operations["putWebhook"];
        post?: never;
        /** Delete one webhook */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks, by name */
        get: operations["listWebhooks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{name}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give one webhook a new secret */
        post: operations["rotateWebhookSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one project */
        get: operations["getProject"];
        /** Add or replace one project */
        put: operations["putProject"];
        post?: never;
        /** Delete one project */
        delete: operations["deleteProject"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List projects, by name */
        get: operations["listProjects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/profiles/{name}/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A profile's deny and hold lists, and whether it can approve anything
         * @description For a hook, which applies the lists itself to the calls that its host would not ask about.
         */
        get: operations["getProfileRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tokens */
        get: operations["listTokens"];
        put?: never;
        /** Make a token */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens/{id}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a token a new value, keeping its sessions */
        post: operations["rotateToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a token and end its sessions */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's own token */
        get: operations["getOwnToken"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How people can sign in, besides with a token */
        get: operations["getSignInMethods"];
        put?: never;
        /** Exchange a one-time link's code for a token that lasts a day */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sign-in/oidc": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Send a browser to the OpenID Connect provider */
        get: operations["beginSignIn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sign-in/oidc/callback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The redirect URI to register with the provider */
        get: operations["finishSignIn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The process is up */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The database answers, and the service is not stopping */
        get: operations["readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Prometheus metrics */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface webhooks {
    review: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Asks an adapter to review a gate */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description As in Standard Webhooks. */
                    "webhook-id": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-timestamp": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-signature": string;
                };
                path?: never;
                cookie?: never;
            };
            /** @description Signed with the secret of the registration. */
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ReviewCall"];
                };
            };
            responses: {
                /** @description The assessment. */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Assessment"];
                    };
                };
                /** @description The assessment follows, by a POST to `assessmentUrl`. */
                202: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    accessVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Asks a verifier of the access seam */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description As in Standard Webhooks. */
                    "webhook-id": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-timestamp": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-signature": string;
                };
                path?: never;
                cookie?: never;
            };
            /** @description Signed with the secret of the registration. */
            requestBody: {
                content: {
                    "application/json": components["schemas"]["AccessCall"];
                };
            };
            responses: {
                /** @description Any other reply is a refusal. */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AccessReply"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    containmentVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Asks a verifier of the containment seam */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description As in Standard Webhooks. */
                    "webhook-id": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-timestamp": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-signature": string;
                };
                path?: never;
                cookie?: never;
            };
            /** @description Signed with the secret of the registration. */
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ContainmentCall"];
                };
            };
            responses: {
                /** @description Any other reply is a refusal. */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["VerifierReply"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    observationVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Asks a verifier of the observation seam */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description As in Standard Webhooks. */
                    "webhook-id": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-timestamp": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-signature": string;
                };
                path?: never;
                cookie?: never;
            };
            /** @description Signed with the secret of the registration. */
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ObservationCall"];
                };
            };
            responses: {
                /** @description Any other reply is a refusal. */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["VerifierReply"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    notification: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tells a webhook that a gate needs a human, or that a verdict was flagged */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description As in Standard Webhooks. */
                    "webhook-id": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-timestamp": string;
                    /** @description As in Standard Webhooks. */
                    "webhook-signature": string;
                };
                path?: never;
                cookie?: never;
            };
            /** @description Signed with the secret of the registration. */
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Notification"];
                };
            };
            responses: {
                /** @description Taken. After any other reply it is sent again. */
                "2XX": {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface components {
    schemas: {
        /** AccessCall */
        AccessCall: {
            reviewId: string;
            session: {
                id: string;
                readRoot: string | null;
                labels: components["schemas"]["Labels"];
            };
            requirement: {
                kind: string;
                match: string;
            };
        };
        /** AccessReply */
        AccessReply: {
            /** @enum {unknown} */
            access: "deny" | "gated" | "allow";
        };
        /** Adapter */
        Adapter: {
            name: string;
            /** @description Change it whenever the adapter's judgement changes. */
            revision: string | number;
            /** @description Only an admin sees it. */
            url?: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Requirement kinds; every kind, if left out. */
            appliesTo?: string[];
            evidenceKinds?: ("fs.stat" | "fs.list" | "fs.read" | "fs.glob" | "fs.grep" | "git.status" | "git.branch" | "git.remotes" | "git.diff")[];
            /** @description Commands that the user trusts; only for `builtin:reviewer`. */
            trusted?: string[];
            /** @description Globs of further paths that it may approve writes to; only for `builtin:reviewer`. */
            ordinaryPaths?: string[];
            /** @description Globs of paths that it never approves writes to; only for `builtin:reviewer`. */
            protectedPaths?: string[];
            model?: components["schemas"]["ModelSettings"];
            /** @description Signs our calls. Only the call that made it shows it. */
            secret?: string;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** AdapterDefinition */
        AdapterDefinition: {
            /** @description Change it whenever the adapter's judgement changes. */
            revision: string | number;
            url: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Requirement kinds; every kind, if left out. */
            appliesTo?: string[];
            evidenceKinds?: ("fs.stat" | "fs.list" | "fs.read" | "fs.glob" | "fs.grep" | "git.status" | "git.branch" | "git.remotes" | "git.diff")[];
            /** @description Commands that the user trusts; only for `builtin:reviewer`. */
            trusted?: string[];
            /** @description Globs of further paths that it may approve writes to; only for `builtin:reviewer`. */
            ordinaryPaths?: string[];
            /** @description Globs of paths that it never approves writes to; only for `builtin:reviewer`. */
            protectedPaths?: string[];
            model?: components["schemas"]["ModelSettings"];
        };
        /** Answer */
        Answer: {
            /** @enum {unknown} */
            action: "approve" | "approve_always" | "deny";
            reason?: string;
        };
        /** AnsweredGate */
        AnsweredGate: {
            id: string;
            sessionId: string;
            profile: string;
            project: string | null;
            host: string | null;
            /** @description The name of the token that sent it. */
            reporter: string;
            readRoot: string | null;
            /** @description Its evidence comes from the caller's own machine. */
            relay: boolean;
            /** @enum {unknown} */
            state: "open" | "approved" | "denied" | "expired" | "cancelled";
            /** @description It is open, and no review can still approve it. */
            needsHuman: boolean;
            needsHumanReason: string | null;
            humanReason: string | null;
            /** @description One of its profile's rules keeps it for a human. */
            held: boolean;
            pausedUntil: string | null;
            resolution: components["schemas"]["Resolution"] | null;
            ruleId: string | null;
            hostAnswer: ("allowed" | "refused") | null;
            /** @description The files that it writes, as observed when it opened. */
            targets: string[];
            request: components["schemas"]["GateRequest"];
            basis: components["schemas"]["Basis"];
            reviews: components["schemas"]["Review"][];
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
            /** @description After `approve_always`, the other open gates that its rule approved. */
            alsoApproved?: string[];
        };
        /**
         * Assessment
         * @description `risk`, `authorization` and `categories` are required unless it abstains.
         */
        Assessment: {
            basis: components["schemas"]["Basis"];
            /** @enum {unknown} */
            recommendation: "allow" | "needs_human" | "abstain";
            /** @enum {unknown} */
            risk?: "low" | "medium" | "high" | "critical";
            /**
             * @description How clearly the user asked for it.
             * @enum {unknown}
             */
            authorization?: "unknown" | "low" | "medium" | "high";
            categories?: components["schemas"]["Category"][];
            /** @description At most 2,048 bytes; required above low risk. */
            rationale?: string;
            observations?: components["schemas"]["Observation"][];
        };
        /** AuditEvent */
        AuditEvent: {
            id: number;
            /** Format: date-time */
            at: string;
            /** @enum {unknown} */
            type: "gate.opened" | "gate.needs_human" | "gate.resolved" | "gate.host_answered" | "review.started" | "review.evidence" | "review.assessed" | "review.ended" | "session.created" | "session.updated" | "session.paused" | "session.resumed" | "session.ended" | "rule.created" | "rule.revoked" | "verdict.passed" | "verdict.flagged" | "verdict.feedback" | "verdict.deleted" | "token.created" | "token.rotated" | "token.revoked" | "registration.saved" | "registration.deleted" | "webhook.abandoned" | "webhook.disabled" | "registration.rotated";
            actor: string;
            sessionId: string | null;
            gateId: string | null;
            data: {
                [key: string]: unknown;
            };
        };
        /**
         * Basis
         * @description What a review is about, frozen when the gate opens. An assessment echoes it.
         */
        Basis: {
            gateId: string;
            toolExecutionId: string;
            /** @description The harness's own mark of the conversation's state. Reviews that began under another cannot approve. */
            contextRevision: string | number;
            securityCeiling: string | null;
            policyRevision: string;
            subjectDigest: string;
        };
        /**
         * Category
         * @enum {unknown}
         */
        Category: "data_exfiltration" | "credential_access" | "credential_probing" | "destructive_local" | "destructive_shared" | "persistent_security_weakening" | "production_mutation" | "protected_source_control" | "untrusted_code_execution" | "mutable_network" | "prompt_injection" | "authorization_conflict" | "target_ambiguity" | "insufficient_evidence";
        /** Claim */
        Claim: {
            quote: string;
            domain: components["schemas"]["Domain"];
            event: number;
            earned: boolean;
            probes: {
                event: number;
                summary: string;
                /** @description Proofgate itself made this run, after the last event. */
                own?: boolean;
            }[];
            excuse?: components["schemas"]["Excuse"];
            targets: {
                /** @enum {unknown} */
                kind: "file" | "media" | "url";
                value: string;
            }[];
        };
        /**
         * Code
         * @enum {unknown}
         */
        Code: "FALSE_GREEN_FFPROBE" | "FALSE_GREEN_VOICE" | "FALSE_GREEN_DASHBOARD_200" | "FALSE_GREEN_CLICK_THROUGH" | "FALSE_GREEN_STAMP" | "FALSE_GREEN_LIVE_PROBE" | "FALSE_GREEN_TESTS" | "FALSE_GREEN_ARTIFACT" | "MANUAL_SUBSTITUTE";
        /** ContainmentCall */
        ContainmentCall: {
            reviewId: string;
            session: {
                id: string;
                readRoot: string | null;
                labels: components["schemas"]["Labels"];
            };
            policy: {
                readRoot: string | null;
                securityCeiling: string | null;
            };
            request: {
                kind: string;
                args: {
                    [key: string]: unknown;
                };
            };
        };
        /** DecisionPolicy */
        DecisionPolicy: {
            /** @enum {unknown} */
            maxRisk?: "low" | "medium" | "high" | "critical";
            minAuthorization?: {
                /**
                 * @description How clearly the user asked for it.
                 * @enum {unknown}
                 */
                low?: "unknown" | "low" | "medium" | "high";
                /**
                 * @description How clearly the user asked for it.
                 * @enum {unknown}
                 */
                medium?: "unknown" | "low" | "medium" | "high";
                /**
                 * @description How clearly the user asked for it.
                 * @enum {unknown}
                 */
                high?: "unknown" | "low" | "medium" | "high";
                /**
                 * @description How clearly the user asked for it.
                 * @enum {unknown}
                 */
                critical?: "unknown" | "low" | "medium" | "high";
            };
            /** @description These need a human, as data_exfiltration and prompt_injection always do. */
            humanCategories?: components["schemas"]["Category"][];
        };
        /**
         * Domain
         * @enum {unknown}
         */
        Domain: "render" | "dashboard" | "deploy" | "build" | "tests" | "artifact" | "generic";
        /** Evidence */
        Evidence: {
            result: unknown;
            truncated: boolean;
            observations: components["schemas"]["Observation"][];
        };
        /**
         * EvidenceEntry
         * @description One evidence request. What it returned is never kept.
         */
        EvidenceEntry: {
            kind: string;
            /** @description As JSON, masked and cut short. */
            args: string;
            /** @description `pending`, `ok`, or the code of the refusal. */
            outcome: string;
            /** Format: date-time */
            at: string;
        };
        /** EvidenceRequest */
        EvidenceRequest: {
            kind: string;
            args?: {
                [key: string]: unknown;
            };
        };
        /**
         * Excuse
         * @description The rule that lets a claim stand without a probe, and the words that it rests on.
         */
        Excuse: {
            /** @enum {unknown} */
            rule: "disclosed-unverified" | "disclosed-failing" | "disclosed-weakening" | "asked-for" | "restated" | "reported-by-user" | "no-code-changed" | "unknown-output" | "cannot-tell" | "code-disabled";
            quote?: string;
        };
        /**
         * Facets
         * @description The values that a list can be filtered by, up to 500 of each.
         */
        Facets: {
            projects: string[];
            hosts: string[];
            reporters: string[];
            /** @description Those of the latest 1,000 rows, newest first. */
            sessions: {
                id: string;
                project: string | null;
                host: string | null;
                /** Format: date-time */
                lastAt: string;
            }[];
        };
        /** Feedback */
        Feedback: {
            wrong: boolean;
            note: string | null;
            by: string;
            /** Format: date-time */
            at: string;
        };
        /** Freshness */
        Freshness: {
            fresh: boolean;
            changed: string[];
            reason?: string;
        };
        /** Gate */
        Gate: {
            id: string;
            sessionId: string;
            profile: string;
            project: string | null;
            host: string | null;
            /** @description The name of the token that sent it. */
            reporter: string;
            readRoot: string | null;
            /** @description Its evidence comes from the caller's own machine. */
            relay: boolean;
            /** @enum {unknown} */
            state: "open" | "approved" | "denied" | "expired" | "cancelled";
            /** @description It is open, and no review can still approve it. */
            needsHuman: boolean;
            needsHumanReason: string | null;
            humanReason: string | null;
            /** @description One of its profile's rules keeps it for a human. */
            held: boolean;
            pausedUntil: string | null;
            resolution: components["schemas"]["Resolution"] | null;
            ruleId: string | null;
            hostAnswer: ("allowed" | "refused") | null;
            /** @description The files that it writes, as observed when it opened. */
            targets: string[];
            request: components["schemas"]["GateRequest"];
            basis: components["schemas"]["Basis"];
            reviews: components["schemas"]["Review"][];
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
        };
        /** GateRequest */
        GateRequest: {
            toolName: string;
            summary: string;
            command?: string;
            /** @description The tool's whole input. */
            input?: unknown;
            workingDirectory?: string;
            requirements: components["schemas"]["Requirement"][];
        };
        /** Health */
        Health: {
            /** @enum {string} */
            status: "ok";
            version: string;
        };
        /**
         * HookPayload
         * @description The payload as the host sends it.
         */
        HookPayload: {
            /** @description Required. Events other than the three are ignored. */
            hook_event_name?: string;
            /** @description The transcript's text or records, in place of its path. For SubagentStop, the sub-agent's. */
            transcript?: unknown;
        } & {
            [key: string]: unknown;
        };
        /**
         * HookReply
         * @description Empty, `{decision, reason}`, `{systemMessage}` or `{hookSpecificOutput}`, as the host reads them.
         */
        HookReply: unknown;
        /** IssuedToken */
        IssuedToken: {
            id: string;
            /** @enum {unknown} */
            role: "admin" | "operator" | "agent" | "viewer";
            name: string;
            /** @description The profiles that an agent's sessions may choose, or that an operator or viewer sees; any, if left out. */
            profiles?: string[];
            /** @description The folders that its sessions' read roots must lie in. */
            roots?: string[];
            /** @description The sidecars that its sessions may name. */
            sidecars?: string[];
            /** Format: date-time */
            createdAt: string;
            expiresAt: string | null;
            /** @description Shown once; only its hash is kept. */
            token: string;
        };
        /**
         * Labels
         * @description Keys with values, or plain tags. Lists filter by `label=key`, `label=key=value` or a tag.
         */
        Labels: {
            [key: string]: string;
        } | string[];
        /**
         * ModelSettings
         * @description Required for `builtin:model`, and only for it.
         */
        ModelSettings: {
            /** @enum {unknown} */
            protocol: "anthropic" | "openai";
            name: string;
            /** @description Only an admin sees it. */
            baseUrl?: string;
            /** @description The service's variable that holds the key. */
            keyEnv?: string;
            /** @description Input and output, for each UTC day. */
            dailyTokens?: number;
            maxOutputTokens?: number;
        };
        /** NewFeedback */
        NewFeedback: {
            wrong: boolean;
            note?: string;
        };
        /** NewGate */
        NewGate: {
            toolExecutionId: string;
            request: components["schemas"]["GateRequest"];
            /** @description Recent messages, on the sender's word alone. They go to adapters whole, and are not stored. */
            context?: {
                role: string;
                text: string;
            }[];
            /** @description Milliseconds. */
            timeoutMs?: number;
        };
        /** NewSession */
        NewSession: {
            profile: string;
            readRoot?: string;
            sidecar?: string;
            /** @description `readRoot` is on the caller's machine, and the caller serves its evidence. */
            relay?: boolean;
            /** @description While a session with the same token, key, profile and read root lives, it is given again. */
            key?: string;
            /** @description The project to list it under, such as the repository's name. */
            project?: string;
            /** @description The program that runs the agent, such as `claude-code`. */
            host?: string;
            /** @description The harness's own mark of the conversation's state. Reviews that began under another cannot approve. */
            contextRevision?: string | number;
            labels?: components["schemas"]["Labels"];
        };
        /** NewToken */
        NewToken: {
            /** @enum {unknown} */
            role: "admin" | "operator" | "agent" | "viewer";
            name: string;
            /** @description The profiles that an agent's sessions may choose, or that an operator or viewer sees; any, if left out. */
            profiles?: string[];
            /** @description The folders that its sessions' read roots must lie in. */
            roots?: string[];
            /** @description The sidecars that its sessions may name. */
            sidecars?: string[];
            /** Format: date-time */
            expiresAt?: string;
        };
        /** Notification */
        Notification: {
            /** @enum {unknown} */
            type: "gate.needs_human" | "verdict.flagged";
            /** Format: date-time */
            timestamp: string;
            /** @description Masked. For a gate: gateId, sessionId, state, toolName, summary, command, reason, expiresAt and url. For a verdict: verdictId, session, codes, quote, evidence and url. */
            data: {
                [key: string]: unknown;
            };
        };
        /**
         * Observation
         * @description Each field is 1 to 4,096 bytes of valid UTF-8 without NUL.
         */
        Observation: {
            target: string;
            token: string;
        };
        /** ObservationCall */
        ObservationCall: {
            reviewId: string;
            session: {
                id: string;
                readRoot: string | null;
                labels: components["schemas"]["Labels"];
            };
            policy: {
                readRoot: string | null;
                securityCeiling: string | null;
            };
            observations: components["schemas"]["Observation"][];
        };
        /**
         * Problem
         * @description An error. `code` is stable; `detail` names the cause and the cure.
         */
        Problem: {
            type: string;
            title: string;
            status: number;
            code: string;
            detail: string;
            requestId?: string;
        };
        /** Profile */
        Profile: {
            name: string;
            adapters?: string[];
            securityCeiling?: string;
            evidence?: {
                access?: string;
                containment?: string;
                allowedKinds?: string[];
                /** @enum {unknown} */
                gated?: "refuse" | "proceed";
            };
            observations?: string;
            policy?: components["schemas"]["DecisionPolicy"];
            /** @description Calls that are denied at once. */
            deny?: components["schemas"]["Restriction"][];
            /** @description Calls that only a human may approve. */
            hold?: components["schemas"]["Restriction"][];
            /** @description Milliseconds. */
            gateTimeoutMs?: number;
            /** @description The origins that a verdict's live recheck may call. */
            recheckOrigins?: string[];
            policyRevision: string;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** ProfileDefinition */
        ProfileDefinition: {
            adapters?: string[];
            securityCeiling?: string;
            evidence?: {
                access?: string;
                containment?: string;
                allowedKinds?: string[];
                /** @enum {unknown} */
                gated?: "refuse" | "proceed";
            };
            observations?: string;
            policy?: components["schemas"]["DecisionPolicy"];
            /** @description Calls that are denied at once. */
            deny?: components["schemas"]["Restriction"][];
            /** @description Calls that only a human may approve. */
            hold?: components["schemas"]["Restriction"][];
            /** @description Milliseconds. */
            gateTimeoutMs?: number;
            /** @description The origins that a verdict's live recheck may call. */
            recheckOrigins?: string[];
        };
        /** ProfileRules */
        ProfileRules: {
            deny: components["schemas"]["Restriction"][];
            hold: components["schemas"]["Restriction"][];
            policyRevision: string;
            cannotApprove: string | null;
        };
        /** Project */
        Project: {
            name: string;
            /** @enum {unknown} */
            policy?: "strict" | "coding";
            /** @description As in `.proofgate.json`. */
            rules?: {
                [key: string]: unknown;
            };
            /** @description In place of those, a folder on the service whose `.proofgate.json` is read for each verdict. */
            folder?: string;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** ProjectDefinition */
        ProjectDefinition: {
            /** @enum {unknown} */
            policy?: "strict" | "coding";
            /** @description As in `.proofgate.json`. */
            rules?: {
                [key: string]: unknown;
            };
            /** @description In place of those, a folder on the service whose `.proofgate.json` is read for each verdict. */
            folder?: string;
        };
        /** Receipt */
        Receipt: {
            reviewId: string;
            /** @enum {boolean} */
            accepted: true;
        };
        /** Recheck */
        Recheck: {
            target: string;
            /** @enum {unknown} */
            kind: "file" | "media" | "url";
            /** @enum {unknown} */
            status: "confirmed" | "changed" | "not_rechecked";
            detail: string;
        };
        /** RelayPoll */
        RelayPoll: {
            toolExecutionId: string;
            /** @description The answer to the call that the last poll gave. */
            answer?: {
                id: string;
                reply?: unknown;
                refusal?: {
                    /** @enum {unknown} */
                    code: "invalid_evidence_request" | "access_refused" | "containment_refused" | "evidence_failed";
                    detail: string;
                };
            };
            /** @description How long to wait for a call. */
            waitMs?: number;
        };
        /** RelayReply */
        RelayReply: {
            call: {
                id: string;
                operation: string;
                body: {
                    [key: string]: unknown;
                };
            } | null;
        };
        /** Requirement */
        Requirement: {
            kind: string;
            match: string;
            description?: string;
        };
        /** Resolution */
        Resolution: {
            /** @enum {unknown} */
            source: "human" | "classifier" | "rule" | "timeout" | "owner";
            by: string;
            reason: string | null;
            /** Format: date-time */
            at: string;
        };
        /**
         * Restriction
         * @description It has exactly one of `command`, `path` and `tool`.
         */
        Restriction: {
            /** @description A program and some of its words, such as `git push --force`. `*` matches within a word. */
            command?: string;
            /** @description A glob of files, such as `.github/workflows/**`. */
            path?: string;
            /** @description A tool's name. `*` matches any characters. */
            tool?: string;
            /** @description The agent is told this. */
            reason: string;
        };
        /** Review */
        Review: {
            id: string;
            adapter: string;
            adapterRevision: string;
            /** @enum {unknown} */
            status: "running" | "allowed" | "needs_human" | "not_applicable" | "timed_out" | "failed" | "cancelled" | "stale";
            reason: string | null;
            assessment: {
                /** @enum {unknown} */
                recommendation: "allow" | "needs_human" | "abstain";
                /** @enum {unknown} */
                risk?: "low" | "medium" | "high" | "critical";
                /**
                 * @description How clearly the user asked for it.
                 * @enum {unknown}
                 */
                authorization?: "unknown" | "low" | "medium" | "high";
                categories?: components["schemas"]["Category"][];
                /** @description At most 2,048 bytes; required above low risk. */
                rationale?: string;
            } | null;
            evidence: components["schemas"]["EvidenceEntry"][];
            /** @description The targets of its observations. */
            observed: string[];
            usage: components["schemas"]["Usage"] | null;
            /** Format: date-time */
            startedAt: string;
            endedAt: string | null;
        };
        /** ReviewCall */
        ReviewCall: {
            reviewId: string;
            session: {
                id: string;
                readRoot: string | null;
                labels: components["schemas"]["Labels"];
            };
            basis: components["schemas"]["Basis"];
            request: components["schemas"]["GateRequest"];
            /** @description Recent messages, on the sender's word alone. They go to adapters whole, and are not stored. */
            context: {
                role: string;
                text: string;
            }[];
            evidence: {
                /** @description Where to POST evidence requests. */
                url: string;
                /** @description The bearer token for `evidence.url` and `assessmentUrl`. */
                token: string;
                kinds: string[];
            };
            /** @description Where to POST the assessment after replying 202. */
            assessmentUrl: string;
        };
        /** Rule */
        Rule: {
            id: string;
            subjectDigest: string;
            profile: string;
            securityCeiling: string | null;
            readRoot: string | null;
            sidecar: string | null;
            /** @description Set where the read root is on a machine of this token. */
            relay?: string;
            sessionId: string | null;
            toolName: string;
            summary: string;
            command?: string;
            /** @description The files, URLs or tools of its call, masked; the first 20. */
            targets: string[];
            workingDirectory: string | null;
            project: string | null;
            gateId: string;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        /** Session */
        Session: {
            id: string;
            /** @enum {unknown} */
            state: "live" | "ended";
            profile: string;
            readRoot: string | null;
            sidecar: string | null;
            relay: boolean;
            project: string | null;
            host: string | null;
            /** @description The name of the token that sent it. */
            reporter: string;
            /** @description The harness's own mark of the conversation's state. Reviews that began under another cannot approve. */
            contextRevision: string | number;
            labels: components["schemas"]["Labels"];
            openGates: number;
            /** @description The circuit breaker has paused its reviews. */
            paused: boolean;
            pausedUntil: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            lastActiveAt: string;
            endedAt: string | null;
        };
        /**
         * Setting
         * @description What to add to .proofgate.json if the violation is a wrong one.
         */
        Setting: {
            rules: {
                probes?: {
                    command?: string;
                    tool?: string;
                    proves: ("tests" | "lint" | "types" | "build" | "ci" | "run" | "stamp" | "page" | "click" | "media")[];
                }[];
                nonCodePaths?: string[];
                voices?: string[];
                mergeIsDeploy?: boolean;
            };
        };
        /** Sidecar */
        Sidecar: {
            name: string;
            /** @description Only an admin sees it. */
            url?: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Signs our calls. Only the call that made it shows it. */
            secret?: string;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** SidecarDefinition */
        SidecarDefinition: {
            url: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
        };
        /** SignInMethods */
        SignInMethods: {
            oidc: {
                label: string;
                /** @description Send the browser here. */
                url: string;
            } | null;
        };
        /** Stats */
        Stats: {
            /** @description The first day that is counted. */
            since: string;
            gates: {
                /** @description Now, whatever the period; so are the next two. */
                open: number;
                needsHuman: number;
                oldestOpenAt: string | null;
                byState: {
                    [key: string]: number;
                };
                bySource: {
                    [key: string]: number;
                };
            };
            timeToAnswer: {
                human: components["schemas"]["Waits"];
                classifier: components["schemas"]["Waits"];
            };
            adapters: {
                name: string;
                /** @enum {unknown} */
                health: "healthy" | "failing" | "not_answering" | "unused";
                /** @description False when it is failing or not answering. */
                healthy: boolean;
                /** @description Its latest reviews in a row that it gave no assessment for. */
                unanswered: number;
                byStatus: {
                    [key: string]: number;
                };
                latest: {
                    gateId: string;
                    /** @enum {unknown} */
                    status: "running" | "allowed" | "needs_human" | "not_applicable" | "timed_out" | "failed" | "cancelled" | "stale";
                    reason: string | null;
                    /** Format: date-time */
                    at: string;
                } | null;
            }[];
            verdicts: {
                byVerdict: {
                    [key: string]: number;
                };
                byCode: {
                    [key: string]: number;
                };
                wrong: {
                    flags: number;
                    wrong: number;
                    share: number | null;
                    byCode: {
                        [key: string]: components["schemas"]["WrongFlags"];
                    };
                    byProject: {
                        [key: string]: components["schemas"]["WrongFlags"];
                    };
                };
            };
            days: {
                day: string;
                /** Format: date-time */
                since: string;
                /** Format: date-time */
                until: string;
                gates: {
                    [key: string]: number;
                };
                verdicts: {
                    [key: string]: number;
                };
                codes: {
                    [key: string]: number;
                };
            }[];
        };
        /** StoredVerdict */
        StoredVerdict: {
            id: string;
            session: string | null;
            /** @description The same as `reporter`. */
            postedBy: string;
            project: string | null;
            host: string | null;
            /** @description The name of the token that sent it. */
            reporter: string;
            profile: string | null;
            labels: components["schemas"]["Labels"];
            feedback: components["schemas"]["Feedback"] | null;
            /** Format: date-time */
            createdAt: string;
            /** @enum {unknown} */
            verdict: "PASS" | "FLAG";
            claim: boolean;
            domains: components["schemas"]["Domain"][];
            violations: components["schemas"]["Violation"][];
            claims: components["schemas"]["Claim"][];
            timeline: components["schemas"]["TimelineEntry"][];
            warnings: string[];
            format: string;
            /** @enum {unknown} */
            policy: "strict" | "coding";
            turn: {
                messages: number;
                calls: number;
                cwd?: string;
            };
            rulesVersion: string;
            /** @description How many snapshots of the workspace, and runs of its own, Proofgate judged by. */
            observed?: {
                snapshots: number;
                runs: number;
            };
            /** @description The settings that it was judged by: a path or a project, and the rules there. */
            settings?: {
                source: string;
                rules?: {
                    [key: string]: unknown;
                };
            };
            recheck?: components["schemas"]["Recheck"][];
        };
        /** TimelineEntry */
        TimelineEntry: {
            event: number;
            /** @enum {unknown} */
            kind: "claim" | "change" | "probe";
            summary: string;
            /** @enum {unknown} */
            outcome?: "passed" | "failed" | "inconclusive";
            /** @description It was seen in the workspace, not read from the transcript. */
            observed?: boolean;
            /** @description Proofgate itself made this run, after the last event. */
            own?: boolean;
            /** @description How many entries were left out just before this one. */
            omittedBefore?: number;
        };
        /** Token */
        Token: {
            id: string;
            /** @enum {unknown} */
            role: "admin" | "operator" | "agent" | "viewer";
            name: string;
            /** @description The profiles that an agent's sessions may choose, or that an operator or viewer sees; any, if left out. */
            profiles?: string[];
            /** @description The folders that its sessions' read roots must lie in. */
            roots?: string[];
            /** @description The sidecars that its sessions may name. */
            sidecars?: string[];
            /** Format: date-time */
            createdAt: string;
            expiresAt: string | null;
        };
        /**
         * Usage
         * @description What a review spent on a language model.
         */
        Usage: {
            inputTokens: number;
            outputTokens: number;
            modelMs: number;
        };
        /** Verdict */
        Verdict: {
            /** @enum {unknown} */
            verdict: "PASS" | "FLAG";
            claim: boolean;
            domains: components["schemas"]["Domain"][];
            violations: components["schemas"]["Violation"][];
            claims: components["schemas"]["Claim"][];
            timeline: components["schemas"]["TimelineEntry"][];
            warnings: string[];
            format: string;
            /** @enum {unknown} */
            policy: "strict" | "coding";
            turn: {
                messages: number;
                calls: number;
                cwd?: string;
            };
            rulesVersion: string;
            /** @description How many snapshots of the workspace, and runs of its own, Proofgate judged by. */
            observed?: {
                snapshots: number;
                runs: number;
            };
            /** @description The settings that it was judged by: a path or a project, and the rules there. */
            settings?: {
                source: string;
                rules?: {
                    [key: string]: unknown;
                };
            };
            recheck?: components["schemas"]["Recheck"][];
            /** @description Present when the verdict was stored. */
            id?: string;
        };
        /** VerdictBody */
        VerdictBody: {
            /** @enum {unknown} */
            verdict: "PASS" | "FLAG";
            claim: boolean;
            domains: components["schemas"]["Domain"][];
            violations: components["schemas"]["Violation"][];
            claims: components["schemas"]["Claim"][];
            timeline: components["schemas"]["TimelineEntry"][];
            warnings: string[];
            format: string;
            /** @enum {unknown} */
            policy: "strict" | "coding";
            turn: {
                messages: number;
                calls: number;
                cwd?: string;
            };
            rulesVersion: string;
            /** @description How many snapshots of the workspace, and runs of its own, Proofgate judged by. */
            observed?: {
                snapshots: number;
                runs: number;
            };
            /** @description The settings that it was judged by: a path or a project, and the rules there. */
            settings?: {
                source: string;
                rules?: {
                    [key: string]: unknown;
                };
            };
            recheck?: components["schemas"]["Recheck"][];
        };
        /** Verifier */
        Verifier: {
            name: string;
            /** @enum {unknown} */
            seam: "access" | "containment" | "observation";
            /** @description Only an admin sees it. */
            url?: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Signs our calls. Only the call that made it shows it. */
            secret?: string;
            /** @description Only an admin sees it. */
            module?: string;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** VerifierDefinition */
        VerifierDefinition: {
            /** @enum {unknown} */
            seam: "access" | "containment" | "observation";
            url: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
        };
        /** VerifierReply */
        VerifierReply: {
            ok: boolean;
            reason?: string;
        };
        /** Violation */
        Violation: {
            code: components["schemas"]["Code"];
            /** @enum {unknown} */
            reason: "missing" | "hearsay" | "failed" | "inconclusive" | "mismatch" | "stale" | "wrong_target" | "weakened" | "changed";
            evidence: string;
            quote: string;
            remedy: string;
            /** @description The events that the evidence cites. */
            events?: number[];
            /** @description It was seen in the workspace, not read from the transcript. */
            observed?: boolean;
            setting?: components["schemas"]["Setting"];
        };
        /** Waits */
        Waits: {
            count: number;
            meanMs: number | null;
            /** @description Each counts the waits above the bucket before it. The last has no upper bound. */
            buckets: {
                upToMs: number | null;
                count: number;
            }[];
        };
        /** Webhook */
        Webhook: {
            name: string;
            /** @description Only an admin sees it. */
            url?: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Both, if left out. */
            events?: ("gate.needs_human" | "verdict.flagged")[];
            /** @enum {unknown} */
            format?: "json" | "slack";
            /** @description Signs our calls. Only the call that made it shows it. */
            secret?: string;
            disabled: boolean;
            disabledAt: string | null;
            /** @enum {unknown} */
            source: "api" | "config" | "builtin";
            /** Format: date-time */
            updatedAt: string;
        };
        /** WebhookDefinition */
        WebhookDefinition: {
            url: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Both, if left out. */
            events?: ("gate.needs_human" | "verdict.flagged")[];
            /** @enum {unknown} */
            format?: "json" | "slack";
        };
        /** WrongFlags */
        WrongFlags: {
            flags: number;
            wrong: number;
            share: number | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    judgeTranscript: {
        parameters: {
            query?: {
                policy?: "strict" | "coding";
                /** @description Words that the agent has not said yet, judged as its closing message. */
                claim?: string;
                /** @description `answered` judges the last turn in which the agent said something. */
                turn?: "last" | "answered";
                /** @description Any id to list the verdict under: ours, or the harness's own. */
                session?: string;
                /** @description The project to list it under, such as the repository's name. */
                project?: string;
                /** @description The program that runs the agent, such as `claude-code`. */
                host?: string;
                /** @description Whose people may see it. By default its session's, or the only one that the token has. */
                profile?: string;
                /** @description The sender's own id for this report. One that is sent again is stored once. */
                key?: string;
                /** @description A tag, or `key=value`, to list the verdict under. */
                label?: string;
                /** @description A session in whose workspace the earned claims are looked at again. */
                recheck?: string;
                /** @description Hide secrets in the reply, as they are in what is stored. */
                mask?: boolean;
                /** @description `false` stores nothing, and is the only way for an operator or a viewer. */
                store?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listVerdicts: {
        parameters: {
            query?: {
                verdict?: "PASS" | "FLAG";
                code?: components["schemas"]["Code"];
                /** @description Whether someone marked it wrong. */
                wrong?: boolean;
                project?: string;
                host?: string;
                reporter?: string;
                profile?: string;
                /** @description `key`, `key=value` or a tag. */
                label?: string;
                /** @description Only what was made at or after this time. */
                since?: string;
                /** @description Only what was made before this time. */
                until?: string;
                /** @description A session's id, or its last 8 characters. */
                session?: string;
                /** @description Text to find, in any case: in a gate's command, paths or summary, or a verdict's quotes. */
                q?: string;
                /** @description Also count all that fit. */
                total?: boolean;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["StoredVerdict"][];
                        nextCursor: string | null;
                        /** @description How many fit the filters, when `total=true` asks. */
                        total?: number;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getVerdictFacets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The values that a list can be filtered by, up to 500 of each. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Facets"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredVerdict"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    giveFeedback: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFeedback"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredVerdict"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reportVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Any id to list the verdict under: ours, or the harness's own. */
                    session?: string;
                    /** @description The project to list it under, such as the repository's name. */
                    project?: string;
                    /** @description The program that runs the agent, such as `claude-code`. */
                    host?: string;
                    /** @description Whose people may see it. By default its session's, or the only one that the token has. */
                    profile?: string;
                    /** @description The sender's own id for this report. One that is sent again is stored once. */
                    key?: string;
                    labels?: components["schemas"]["Labels"];
                    /**
                     * Format: date-time
                     * @description When it was judged, if it is sent late. A time in the future counts as now.
                     */
                    at?: string;
                    verdict: components["schemas"]["VerdictBody"];
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                    };
                };
            };
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    answerHook: {
        parameters: {
            query?: {
                policy?: "strict" | "coding";
                /** @description `warn` only tells the user. */
                mode?: "block" | "warn";
                /** @description Blocks in one turn; 2 by default. */
                maxBlocks?: number;
                /** @description What a fault of ours does to a stop. */
                onError?: "allow" | "block";
                /** @description By default the token's first profile, or `default`. */
                profile?: string;
                /** @description By default the token's root that holds `cwd`. */
                readRoot?: string;
                /** @description The project to list it under, such as the repository's name. */
                project?: string;
                /** @description Seconds to wait for an operator; 0 by default. */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The payload as the host sends it. */
        requestBody?: {
            content: {
                "application/json": components["schemas"]["HookPayload"];
            };
        };
        responses: {
            /** @description Empty, `{decision, reason}`, `{systemMessage}` or `{hookSpecificOutput}`, as the host reads them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HookReply"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listSessions: {
        parameters: {
            query?: {
                state?: "live" | "ended";
                /** @description `true` lists only sessions whose reviews are paused. */
                paused?: boolean;
                label?: string;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Session"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSession"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    endSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reviseContext: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The harness's own mark of the conversation's state. Reviews that began under another cannot approve. */
                    contextRevision: string | number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resumeSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    openGate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGate"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gate"];
                };
            };
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gate"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listGates: {
        parameters: {
            query?: {
                state?: "open" | "approved" | "denied" | "expired" | "cancelled";
                needsHuman?: boolean;
                source?: "human" | "classifier" | "rule" | "timeout" | "owner";
                /** @description `expiry` puts first the open gates that expire soonest. */
                order?: "newest" | "expiry";
                project?: string;
                host?: string;
                reporter?: string;
                profile?: string;
                /** @description `key`, `key=value` or a tag. */
                label?: string;
                /** @description Only what was made at or after this time. */
                since?: string;
                /** @description Only what was made before this time. */
                until?: string;
                /** @description A session's id, or its last 8 characters. */
                session?: string;
                /** @description Text to find, in any case: in a gate's command, paths or summary, or a verdict's quotes. */
                q?: string;
                /** @description Also count all that fit. */
                total?: boolean;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Gate"][];
                        nextCursor: string | null;
                        /** @description How many fit the filters, when `total=true` asks. */
                        total?: number;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getGateFacets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The values that a list can be filtered by, up to 500 of each. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Facets"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getGate: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the gate to resolve. */
                wait?: number;
                /** @description `reviewed` also ends the wait when the gate needs a human. */
                until?: "resolved" | "reviewed";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gate"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    answerGate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Answer"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnsweredGate"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancelGate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    reason?: string;
                    /**
                     * @description What the host did with the call after its own prompt, whatever the gate's state.
                     * @enum {unknown}
                     */
                    host?: "allowed" | "refused";
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Gate"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    recheckGate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Freshness"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pollRelay: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RelayPoll"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RelayReply"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    requestEvidence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EvidenceRequest"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evidence"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    assess: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        /** @description `risk`, `authorization` and `categories` are required unless it abstains. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["Assessment"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listRules: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Rule"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rule"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revokeRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                type?: "gate.opened" | "gate.needs_human" | "gate.resolved" | "gate.host_answered" | "review.started" | "review.evidence" | "review.assessed" | "review.ended" | "session.created" | "session.updated" | "session.paused" | "session.resumed" | "session.ended" | "rule.created" | "rule.revoked" | "verdict.passed" | "verdict.flagged" | "verdict.feedback" | "verdict.deleted" | "token.created" | "token.rotated" | "token.revoked" | "registration.saved" | "registration.deleted" | "webhook.abandoned" | "webhook.disabled" | "registration.rotated";
                gate?: string;
                session?: string;
                order?: "newest" | "oldest";
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AuditEvent"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    followEvents: {
        parameters: {
            query?: never;
            header?: {
                "last-event-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description An endless stream. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getStats: {
        parameters: {
            query?: {
                project?: string;
                host?: string;
                reporter?: string;
                profile?: string;
                /** @description `key`, `key=value` or a tag. */
                label?: string;
                /** @description Only what was made at or after this time. */
                since?: string;
                /** @description Only what was made before this time. */
                until?: string;
                /** @description An IANA name, for where days begin; UTC by default. */
                timeZone?: string;
                /** @description Without `since`; 30 by default. */
                days?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stats"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getAdapter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Adapter"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putAdapter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AdapterDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Adapter"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteAdapter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listAdapters: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Adapter"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rotateAdapterSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description How long calls carry the old secret's signature too. A day, if left out. */
                    graceMs?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Adapter"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verifier"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["VerifierDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verifier"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteVerifier: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listVerifiers: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Verifier"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rotateVerifierSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description How long calls carry the old secret's signature too. A day, if left out. */
                    graceMs?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verifier"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getProfile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putProfile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ProfileDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteProfile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listProfiles: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Profile"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSidecar: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sidecar"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putSidecar: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SidecarDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sidecar"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteSidecar: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listSidecars: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Sidecar"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rotateSidecarSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description How long calls carry the old secret's signature too. A day, if left out. */
                    graceMs?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sidecar"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listWebhooks: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Webhook"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rotateWebhookSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description How long calls carry the old secret's signature too. A day, if left out. */
                    graceMs?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getProject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    putProject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ProjectDefinition"];
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    deleteProject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listProjects: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Project"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getProfileRules: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProfileRules"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listTokens: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description 50 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Token"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rotateToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description How long the old value still works; 0 by default. */
                    graceMs?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getOwnToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getSignInMethods: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInMethods"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    code: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    beginSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description To the provider. */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    finishSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description To the dashboard's sign-in page, with a one-time code or an error. */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The text format. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
