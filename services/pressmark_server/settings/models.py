"""Models."""

from pydantic import BaseModel, Field, HttpUrl, PositiveFloat, PositiveInt, SecretStr

from pressmark_server.settings.group import Group

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5"


class EndpointSettings(BaseModel, extra="forbid"):
    """A server with OpenAI's embeddings API. Its `url` is what comes before `/embeddings`."""

    url: HttpUrl
    api_key: SecretStr | None = None
    # The most that Text Embeddings Inference takes by default.
    batch_size: PositiveInt = 32
    concurrency: PositiveInt = 4
    query_seconds: PositiveFloat = 3


class Models(Group):
    model: str = DEFAULT_MODEL
    """The embedding model of a new installation. After the first start, only `pressmark rebuild --model` changes it."""
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1@1427fd652930e4ba29e8149678df786c240d8825"
    """The cross-encoder, downloaded when a search first asks for reranking. The default is under Apache-2.0, but
    was trained on MS MARCO, whose terms allow only non-commercial use."""
    endpoints: dict[str, EndpointSettings] = Field(default={})
    """The embedding servers that a model may name, as a JSON object: `{"NAME": {"url": "...", "api_key": "..."}}`."""
