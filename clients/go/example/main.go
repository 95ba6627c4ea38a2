// Ingests a document, waits for it, finds it and deletes it. See docs/clients.md for the environment.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"pressmark"
	pb "pressmark/v1"
)

func main() {
	var options []grpc.DialOption
	if ca := os.Getenv("PRESSMARK_CA"); ca != "" {
		options = append(options, grpc.WithTransportCredentials(must(credentials.NewClientTLSFromFile(ca, ""))))
	}
	token := func(context.Context) (string, error) { return os.Getenv("PRESSMARK_TOKEN"), nil }
	conn := must(pressmark.Connect(cmp.Or(os.Getenv("PRESSMARK_TARGET"), "localhost:7373"), token, options...))
	defer conn.Close()
	documents, search := pb.NewDocumentServiceClient(conn), pb.NewSearchServiceClient(conn)

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()

	job := must(documents.Ingest(ctx, &pb.IngestRequest{
		DocumentId: "example-refunds",
		Filename:   "refunds.md",
		Content:    []byte("# Refunds\n\nA refund above 3000 元 needs a review."),
		Labels:     &pb.Labels{Access: &pb.Access{Allow: []string{"support"}}},
	}))
	if job = must(pressmark.Wait(ctx, conn, job)); job.State != pb.JobState_JOB_STATE_READY {
		log.Fatalf("%s: %s", job.State, job.GetError().GetMessage())
	}

	for _, hit := range must(search.Search(ctx, &pb.SearchRequest{Query: "When is a refund reviewed?", TopK: 5})).Hits {
		fmt.Printf("%s, revision %d: %s\n", hit.DocumentId, hit.Revision, hit.Chunk.Text)
	}

	must(documents.Delete(ctx, &pb.DeleteRequest{DocumentId: job.DocumentId}))
	fmt.Println("deleted", job.DocumentId)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
