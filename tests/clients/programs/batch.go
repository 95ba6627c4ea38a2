// Sends two files of 1 MB in one batch. Only the second has a request id.
package main

import (
	"context"
	"log"
	"os"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"pressmark"
	pb "pressmark/v1"
)

func main() {
	tls, err := credentials.NewClientTLSFromFile(os.Getenv("PRESSMARK_CA"), "")
	check(err)
	token := func(context.Context) (string, error) { return os.Getenv("PRESSMARK_TOKEN"), nil }
	conn, err := pressmark.Connect(os.Getenv("PRESSMARK_TARGET"), token, grpc.WithTransportCredentials(tls))
	check(err)
	zeros, labels := make([]byte, 1<<20), &pb.Labels{Access: &pb.Access{Allow: []string{"support"}}}
	_, err = pb.NewDocumentServiceClient(conn).BatchIngest(context.Background(), &pb.BatchIngestRequest{
		Requests: []*pb.IngestRequest{
			{DocumentId: "a", Filename: "zeros", Content: zeros, Labels: labels},
			{DocumentId: "b", Filename: "zeros", Content: zeros, Labels: labels, RequestId: "my-own"},
		},
	})
	check(err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
