FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt

# Kernels for a generic processor still fit when the image runs on another machine. Without these three
# features, which Intel's and AMD's have had since 2011, they are a third as fast. On ARM they are ignored.
ENV NUMBA_CACHE_DIR=/app/kernels NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=+ssse3,+sse4.2,+popcnt
COPY . ./
RUN python -m compileall -q . && python -m war.runs.warm_up

# Inside a container, the host's port can reach only a wildcard address. OpenBLAS would start a thread for
# each of the machine's cores, whatever the quota.
ENV PORT=7860 \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true \
    OPENBLAS_NUM_THREADS=1
USER 1000
EXPOSE 7860
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/_stcore/health')"]
CMD ["sh", "-c", "exec python -m war app --server.port \"$PORT\""]
