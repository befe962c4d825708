apiVersion: apps/v1
kind: Deployment
metadata:
  name: veridict-worker
spec:
  replicas: 2
  selector:
    matchLabels: {app: veridict, role: worker}
  template:
    metadata:
      labels: {app: veridict, role: worker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Or the Service would set VERIDICT_PORT.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: veridict
          args: [worker, --port, "8000"]
          envFrom:
            - configMapRef: {name: veridict}
            - secretRef: {name: veridict}
          ports:
            - {name: web, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: web, scheme: HTTP}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: web, scheme: HTTP}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: web, scheme: HTTP}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        # Tesseract and LibreOffice work on clear copies here, so it stays off the disk.
        - name: scratch
          emptyDir: {medium: Memory, sizeLimit: 2Gi}
