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
         * @description It is taken on the sender's word, as a transcript is.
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
        /** Create a session */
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
        /** Take a gate back */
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
         * Look again at what the reviews observed
         * @description For a harness to call just before it runs the tool. It changes nothing.
         */
        post: operations["recheckGate"];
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
        get?: never;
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
        /** Counts and waiting times */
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
        get?: never;
        put?: never;
        /** Exchange a one-time link's code for an operator token that lasts a day */
        post: operations["signIn"];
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
            /** @description Signs our calls. Only the PUT that made it shows it. */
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
            type: "gate.opened" | "gate.needs_human" | "gate.resolved" | "review.started" | "review.evidence" | "review.assessed" | "review.ended" | "session.created" | "session.updated" | "session.paused" | "session.resumed" | "session.ended" | "rule.created" | "rule.revoked" | "verdict.passed" | "verdict.flagged" | "token.created" | "token.rotated" | "token.revoked" | "registration.saved" | "registration.deleted" | "webhook.abandoned";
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
            }[];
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
            /** @enum {unknown} */
            state: "open" | "approved" | "denied" | "expired" | "cancelled";
            /** @description It is open, and no review can still approve it. */
            needsHuman: boolean;
            needsHumanReason: string | null;
            resolution: components["schemas"]["Resolution"] | null;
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
            /** @description The profiles that its sessions may choose; any, if left out. */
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
            /** @description The harness's own mark of the conversation's state. Reviews that began under another cannot approve. */
            contextRevision?: string | number;
            labels?: components["schemas"]["Labels"];
        };
        /** NewToken */
        NewToken: {
            /** @enum {unknown} */
            role: "admin" | "operator" | "agent" | "viewer";
            name: string;
            /** @description The profiles that its sessions may choose; any, if left out. */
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
            /** @description Milliseconds. */
            gateTimeoutMs?: number;
            /** @description The origins that a verdict's live recheck may call. */
            recheckOrigins?: string[];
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
            sessionId: string | null;
            toolName: string;
            summary: string;
            command?: string;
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
        /** Sidecar */
        Sidecar: {
            name: string;
            /** @description Only an admin sees it. */
            url?: string;
            /** @description Milliseconds. */
            timeoutMs?: number;
            /** @description Lets the URL be plain http off loopback. */
            allowInsecure?: boolean;
            /** @description Signs our calls. Only the PUT that made it shows it. */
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
        /** Stats */
        Stats: {
            /** @description The first UTC day that is counted. */
            since: string;
            gates: {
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
                /** @description False when its latest answered review failed or timed out. */
                healthy: boolean;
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
            };
            days: {
                day: string;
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
            postedBy: string;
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
        };
        /** Token */
        Token: {
            id: string;
            /** @enum {unknown} */
            role: "admin" | "operator" | "agent" | "viewer";
            name: string;
            /** @description The profiles that its sessions may choose; any, if left out. */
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
            /** @description Signs our calls. Only the PUT that made it shows it. */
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
            /** @description Signs our calls. Only the PUT that made it shows it. */
            secret?: string;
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
                /** @description Any id to list the verdict under: ours, or the harness's own. */
                session?: string;
                /** @description A session in whose workspace the earned claims are looked at again. */
                recheck?: string;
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
                session?: string;
                since?: string;
                until?: string;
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
                    session?: string;
                    verdict: components["schemas"]["VerdictBody"];
                };
            };
        };
        responses: {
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
                session?: string;
                label?: string;
                since?: string;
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
                type?: "gate.opened" | "gate.needs_human" | "gate.resolved" | "review.started" | "review.evidence" | "review.assessed" | "review.ended" | "session.created" | "session.updated" | "session.paused" | "session.resumed" | "session.ended" | "rule.created" | "rule.revoked" | "verdict.passed" | "verdict.flagged" | "token.created" | "token.rotated" | "token.revoked" | "registration.saved" | "registration.deleted" | "webhook.abandoned";
                gate?: string;
                session?: string;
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
                /** @description 30 by default. */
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
