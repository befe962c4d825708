# The database, the bucket, Redis and the Secret `veridict` are yours. See docs/operating.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [settings.yaml, server.yaml, worker.yaml]
images:
  - name: veridict
    newName: registry.example.com/veridict
    newTag: 0.1.0
