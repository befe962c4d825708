apiVersion: apps/v1
kind: Deployment
metadata:
  name: veridict-server
spec:
  replicas: 2
  selector:
    matchLabels: {app: veridict, role: server}
  template:
    metadata:
      labels: {app: veridict, role: server}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Or the Service would set VERIDICT_PORT.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: veridict
          args: [serve, --no-worker]
          envFrom:
            - configMapRef: {name: veridict}
            - secretRef: {name: veridict}
          env:
            - {name: VERIDICT_TLS_CERTIFICATE, value: /tls/tls.crt}
            - {name: VERIDICT_TLS_KEY, value: /tls/tls.key}
            - {name: VERIDICT_DRAIN_SECONDS, value: "10"}
          ports:
            - {name: web, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: web, scheme: HTTPS}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: web, scheme: HTTPS}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: web, scheme: HTTPS}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "2", memory: 6Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        # Tesseract and LibreOffice work on clear copies here, so it stays off the disk.
        - name: scratch
          emptyDir: {medium: Memory, sizeLimit: 2Gi}
        - name: tls
          secret: {secretName: veridict-tls}
---
apiVersion: v1
kind: Service
metadata:
  name: veridict
spec:
  selector: {app: veridict, role: server}
  ports:
    - {name: https, port: 443, targetPort: web}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: veridict-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: veridict, role: server}
